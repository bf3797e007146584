"""Whether colours can be told apart, also by colour-blind eyes."""
