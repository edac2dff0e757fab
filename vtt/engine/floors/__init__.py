"""Links between scenes, travel through them, and a fight on several floors."""
