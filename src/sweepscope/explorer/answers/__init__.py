"""What the page can ask for, a module for each topic. All of them are loaded."""
