//! The procedural macros behind `litenc`, which documents them.
