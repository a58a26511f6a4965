"""What is read: papers, their sources and files, and who may see them."""
