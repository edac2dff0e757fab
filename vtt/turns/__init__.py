"""Schedulers, pools and pending actions."""
