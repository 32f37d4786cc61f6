//! Lists of boards and of scrambles, as people save them.
