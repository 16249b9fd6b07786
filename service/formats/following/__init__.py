"""What has to happen to a section for it to say the same as a file that another program keeps writing."""
