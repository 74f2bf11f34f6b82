//! Writes one large tree on several threads.
//!
//! The log is cut into pieces, which the threads share out by turns. Each fills its own buffer, and
//! empties it when the piece before has been written. So the bytes are those of a single thread.

use std::cell::RefCell;
use std::io::{self, Write};

use super::depth::Depth;
use super::write::{XmlOptions, XmlWriter};
use crate::tree::Tree;
use crate::turns::{Turn, Turns};

/// Their XML mostly fits in a writer's buffer, so that a thread seldom waits in the middle.
const ENTRIES_PER_PIECE: usize = 1400;

/// The destination, its first failure, and how deep the pieces so far have been.
struct Shared<'a> {
    out: &'a mut (dyn Write + Send),
    failure: Option<io::Error>,
    depth: Depth,
}

/// A thread's way to the destination.
struct InTurn<'t, 'a>(RefCell<Option<Turn<'t, Shared<'a>>>>);

/// Not for `pretty` or `positions`, where a piece would need to know what came before it.
pub(crate) fn write(
    tree: &Tree,
    options: &XmlOptions,
    out: &mut (dyn Write + Send),
    threads: usize,
) -> io::Result<Depth> {
    let turns = Turns::new(Shared {
        out,
        failure: None,
        depth: Depth::default(),
    });
    let work = |thread: usize| {
        let turn = InTurn(RefCell::new(None));
        let mut destination = &turn;
        let mut writer = XmlWriter::new(&mut destination, options);
        let pieces = tree.part().pieces(ENTRIES_PER_PIECE).enumerate();
        for (number, piece) in pieces.skip(thread).step_by(threads) {
            turn.0.replace(Some(turns.claim(number)));
            let depth = writer.write_piece(&piece, tree.encoding);
            if let Some(turn) = turn.0.take() {
                turn.take(|shared| shared.depth.append(depth));
            }
        }
    };
    std::thread::scope(|scope| {
        for thread in 1..threads {
            scope.spawn(move || work(thread));
        }
        work(0);
    });
    let shared = turns.into_shared();
    shared.failure.map_or_else(|| shared.out.flush(), Err)?;
    Ok(shared.depth)
}

impl Write for &InTurn<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(turn) = &*self.0.borrow() {
            turn.take(|shared| {
                if shared.failure.is_none() {
                    shared.failure = shared.out.write_all(bytes).err();
                }
            });
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
