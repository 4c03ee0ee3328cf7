//! Times and names in Chinese and English words.

pub mod names;
pub mod phrases;
pub mod when;
