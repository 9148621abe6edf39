//! Drills and analysis.
