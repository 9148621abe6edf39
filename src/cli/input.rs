//! Cubes given on the command line.
