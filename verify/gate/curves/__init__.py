"""What curves are measured on: data, the model that scores it, the loop, and environments."""
