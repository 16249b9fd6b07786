"""The handlers, a file for each subject. `route_list.py` lists them all."""
