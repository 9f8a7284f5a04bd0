"""What each group is: its typical rows, and the features and terms that set it apart."""
