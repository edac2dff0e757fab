"""Commands that add, change and remove creatures."""
