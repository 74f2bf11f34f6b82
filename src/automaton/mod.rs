//! LR states, lookaheads, conflicts and tables, equal to Bison's state for state.
