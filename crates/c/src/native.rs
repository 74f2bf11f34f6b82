//! The functions of the C library that are written in Rust; the rest are in `library`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Native {
    Malloc,
    Realloc,
    Strdup,
    Strlen,
    Strcmp,
    Strncmp,
    Strcasecmp,
    Strncasecmp,
    Strchr,
    Strrchr,
    Strstr,
    Strspn,
    Strcspn,
    Memcmp,
    Memchr,
    Memmove,
    Memset,
    Print,
    Scan,
    Integer,
    Floating,
    HasClass,
    Tolower,
    Toupper,
    Math,
    /// `(pointer, size, cause)`: if `cause` is unknown, so are those bytes from now on.
    Forget,
}

/// What a native does with the memory that its arguments point to, each named by its position.
#[derive(Default)]
pub(crate) struct Footprint {
    pub reads: &'static [usize],
    pub writes: Option<usize>,
    /// How many bytes it reads or writes, if an argument says so.
    pub size: Option<usize>,
    /// It reads, or writes, through each pointer in this list of variable arguments.
    pub reads_through: Option<usize>,
    pub writes_through: Option<usize>,
    /// Its result points into the same memory as this argument.
    pub returns: Option<usize>,
    pub allocates: bool,
}

impl Native {
    /// By the name that the library declares.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "malloc" => Self::Malloc,
            "realloc" => Self::Realloc,
            "strdup" => Self::Strdup,
            "strlen" => Self::Strlen,
            "strcmp" => Self::Strcmp,
            "strncmp" => Self::Strncmp,
            "strcasecmp" => Self::Strcasecmp,
            "strncasecmp" => Self::Strncasecmp,
            "strchr" => Self::Strchr,
            "strrchr" => Self::Strrchr,
            "strstr" => Self::Strstr,
            "strspn" => Self::Strspn,
            "strcspn" => Self::Strcspn,
            "memcmp" => Self::Memcmp,
            "memchr" => Self::Memchr,
            "memmove" | "memcpy" => Self::Memmove,
            "memset" => Self::Memset,
            "vsnprintf" => Self::Print,
            "__scan" => Self::Scan,
            "__integer" => Self::Integer,
            "__floating" => Self::Floating,
            "__has_class" => Self::HasClass,
            "tolower" => Self::Tolower,
            "toupper" => Self::Toupper,
            "__math" => Self::Math,
            _ => return None,
        })
    }

    pub fn footprint(self) -> Footprint {
        let mut it = Footprint::default();
        match self {
            Self::Malloc => it.allocates = true,
            Self::Realloc => (it.allocates, it.returns) = (true, Some(0)),
            Self::Strdup => (it.allocates, it.reads) = (true, &[0]),
            Self::Strlen => it.reads = &[0],
            Self::Strcmp | Self::Strcasecmp | Self::Strspn | Self::Strcspn => it.reads = &[0, 1],
            Self::Strncmp | Self::Strncasecmp | Self::Memcmp => {
                (it.reads, it.size) = (&[0, 1], Some(2));
            }
            Self::Strchr | Self::Strrchr | Self::Memchr => (it.reads, it.returns) = (&[0], Some(0)),
            Self::Strstr => (it.reads, it.returns) = (&[0, 1], Some(0)),
            Self::Memmove => {
                (it.reads, it.writes, it.size, it.returns) = (&[1], Some(0), Some(2), Some(0));
            }
            Self::Memset => (it.writes, it.size, it.returns) = (Some(0), Some(2), Some(0)),
            Self::Print => (it.reads, it.writes, it.reads_through) = (&[2, 3], Some(0), Some(3)),
            Self::Scan => (it.reads, it.writes, it.writes_through) = (&[0, 1, 2], Some(3), Some(2)),
            Self::Integer => (it.reads, it.writes) = (&[0], Some(3)),
            Self::Floating => (it.reads, it.writes) = (&[0], Some(1)),
            Self::HasClass | Self::Tolower | Self::Toupper | Self::Math => {}
            Self::Forget => (it.writes, it.size) = (Some(0), Some(1)),
        }
        it
    }
}
