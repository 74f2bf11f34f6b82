//! Flex scanners, run without compiling them.

mod code;
