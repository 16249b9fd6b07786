"""What has to happen to a section for it to say the same as a file that another program keeps writing.

`cli/follow.py` only watches and uploads. A worker imports the file as a section of its own, and `formats/following/`
works out the ordinary commands that make ours say the same. So every reader can be followed, and a repeat changes
nothing.
"""
