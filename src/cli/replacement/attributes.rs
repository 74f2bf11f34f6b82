//! What a file has besides its content: owner, group, mode, access list and extended attributes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, fchown};

use xattr::FileExt;

/// The kernel's checksums of a file, which would be wrong for another.
const CHECKSUMS: [&str; 2] = ["security.ima", "security.evm"];

/// Makes `draft` differ from `old` in nothing but its content, or fails.
///
/// The order matters. Nobody is let in before the owner and group are right, which also keeps a
/// setuid bit from a file of the wrong owner. And `chown` clears that bit, so the mode comes last.
pub(super) fn make_twin(draft: &File, old: &File) -> io::Result<()> {
    let wanted = old.metadata()?;
    require(wanted.nlink() <= 1)?;
    let has_owner = || {
        let present = draft.metadata()?;
        io::Result::Ok((present.uid(), present.gid()) == (wanted.uid(), wanted.gid()))
    };
    if !has_owner()? {
        fchown(draft, Some(wanted.uid()), Some(wanted.gid()))?;
        // Some file systems ignore the call.
        require(has_owner()?)?;
    }
    copy_extended(draft, old)?;
    draft.set_permissions(wanted.permissions())?;
    require(draft.metadata()?.mode() == wanted.mode())
}

/// The access list is one of these. A draft may have inherited one from its folder.
fn copy_extended(draft: &File, old: &File) -> io::Result<()> {
    let (present, wanted) = (extended(draft)?, extended(old)?);
    for name in present.keys().filter(|&name| !wanted.contains_key(name)) {
        draft.remove_xattr(name)?;
    }
    for (name, value) in &wanted {
        if present.get(name) != Some(value) {
            draft.set_xattr(name, value)?;
        }
    }
    Ok(())
}

fn extended(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    let mut attributes = BTreeMap::new();
    let names = match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(attributes),
        names => names?,
    };
    for name in names.filter(|name| !CHECKSUMS.iter().any(|checksum| name == checksum)) {
        if let Some(value) = file.get_xattr(&name)? {
            attributes.insert(name, value);
        }
    }
    Ok(attributes)
}

fn require(condition: bool) -> io::Result<()> {
    condition.then_some(()).ok_or(ErrorKind::Unsupported.into())
}
