//! The encoding rules behind `litenc`.

#![no_std]
