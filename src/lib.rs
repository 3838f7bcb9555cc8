//! Encodes text for URLs and HTML.

#![no_std]
