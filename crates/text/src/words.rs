//! Large tables in prebuilt grammars, stored as raw bytes so that loading one is a copy.

use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(words: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    serializer.serialize_bytes(&bytes)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let (words, _) = <&[u8]>::deserialize(deserializer)?.as_chunks();
    Ok(words.iter().copied().map(u32::from_le_bytes).collect())
}
