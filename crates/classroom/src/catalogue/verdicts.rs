//! Why an output or a run is rejected.

use super::locale::{Locale, messages};

messages! {
    // Which case it is.
    pub(crate) fn case_title(number, details) {
        "case {number} ({details})",
        "第 {number} 组数据（{details}）",
    }
    pub(crate) fn between(from, to) {
        "from {from} to {to}",
        "从 {from} 到 {to}",
    }
    pub(crate) fn and_limit(limit) {
        ", limit {limit}",
        "，限 {limit} 步",
    }
    pub(crate) fn unreadable_case(title, cause) {
        "{title}: {cause}",
        "{title}：{cause}",
    }
    pub(crate) fn wrong_case(title, printed, flaw) {
        "{title}: printed {printed}, but {flaw}",
        "{title}：输出了 {printed}，但{flaw}",
    }
    pub(crate) fn an_empty_line() {
        "an empty line",
        "一个空行",
    }

    // What is wrong with a reply.
    pub(crate) fn one_move() {
        "1 move",
        "1 步",
    }
    pub(crate) fn several_moves(count) {
        "{count} moves",
        "{count} 步",
    }
    pub(crate) fn length_differs(moves, length) {
        "that is {moves}, not {length}",
        "这个序列有 {moves}，不是 {length} 步",
    }
    pub(crate) fn answer_is_minus_one() {
        "the answer is -1",
        "答案应为 -1",
    }
    pub(crate) fn no_moves_needed() {
        "no moves are needed",
        "目标就是初始状态，不需要任何操作",
    }
    pub(crate) fn shortest_path_is(length, moves) {
        "the shortest way takes {length}: {moves}",
        "最少需要 {length}：{moves}",
    }
    pub(crate) fn board_stays(board) {
        "with no moves the board stays {board}",
        "不做操作时魔板仍是 {board}",
    }
    pub(crate) fn moves_make(board) {
        "those moves make {board}",
        "这些操作得到的是 {board}",
    }
    pub(crate) fn over_the_limit(limit) {
        "that is more than the limit of {limit}",
        "这超过了 {limit} 步的限制",
    }
    pub(crate) fn is_shorter(moves) {
        "{moves} is shorter",
        "还有更短的 {moves}",
    }
    pub(crate) fn comes_first(moves) {
        "{moves} is as short and comes first",
        "同样短的 {moves} 字典序更小",
    }

    // Why a reply cannot be read.
    pub(crate) fn ends_before_line() {
        "the output ends before this case's line",
        "输出提前结束，缺少这组数据的那一行",
    }
    pub(crate) fn ends_before_answer() {
        "the output ends before this case's answer",
        "输出提前结束，缺少这组数据的答案",
    }
    pub(crate) fn not_a_number(word) {
        "printed {word} where a number belongs",
        "应当输出整数的位置输出了 {word}",
    }
    pub(crate) fn not_moves(word, names) {
        "printed {word} where moves belong; the moves are {names}",
        "应当输出操作序列的位置输出了 {word}；可用的操作是 {names}",
    }
    pub(crate) fn not_one_move(word, names) {
        "printed {word} where a single move belongs; the moves are {names}",
        "应当每行输出一个操作，却输出了 {word}；可用的操作是 {names}",
    }
    pub(crate) fn length_without_moves(length) {
        "printed the length {length}, but no moves after it",
        "输出了步数 {length}，后面却没有操作序列",
    }
    pub(crate) fn surplus_output(text) {
        "printed {text} after the last answer",
        "最后一个答案之后还输出了 {text}",
    }
    pub(crate) fn wrong_layout(number, printed, right) {
        "the answers are right, but not their layout: line {number} is {printed}, where {right} \
         belongs",
        "答案正确，但排版不对：第 {number} 行是{printed}，应当是{right}",
    }
    pub(crate) fn ends_in_spaces() {
        "the answers are right, but a line of spaces follows them",
        "答案正确，但后面多了一行空格",
    }
    pub(crate) fn the_end() {
        "the end of the output",
        "输出的末尾",
    }

    // How a run ended.
    pub(crate) fn timed_out(limit) {
        "the program did not finish within {limit}",
        "程序没有在 {limit} 内结束",
    }
    pub(crate) fn too_much_output(mebibytes) {
        "the output went on past {mebibytes} MiB, and was cut",
        "输出超过了 {mebibytes} MiB，已被截断",
    }
    pub(crate) fn too_many_files(mebibytes) {
        "the program wrote more than {mebibytes} MiB of files",
        "程序写入的文件超过了 {mebibytes} MiB",
    }
    pub(crate) fn too_many_threads(most) {
        "the program started more than {most} threads",
        "程序启动的线程超过了 {most} 个",
    }
    pub(crate) fn out_of_memory(limit) {
        "the program used more than {limit} of memory",
        "程序使用的内存超过了 {limit}",
    }
    pub(crate) fn exited_with(code) {
        "the program ended with exit status: {code}",
        "程序异常退出，返回值是 {code}",
    }
    pub(crate) fn killed_by(signal) {
        "the program ended with {signal}",
        "程序崩溃了（{signal}）",
    }
    pub(crate) fn file_not_written(name) {
        "the program did not write {name}",
        "程序没有写出文件 {name}",
    }
    pub(crate) fn bad_file_names() {
        "--files needs two different names with no folder, as in --files=magic.in,magic.out",
        "--files 需要两个不同的文件名，且不能带文件夹，例如 --files=magic.in,magic.out",
    }
    pub(crate) fn died_of(error) {
        "the program ended with `{error}`",
        "程序因 `{error}` 而终止",
    }
    pub(crate) fn sanitizer_found(error) {
        "a build with sanitizers found `{error}`",
        "开启运行时检查（sanitizer）后发现了 `{error}`",
    }
    pub(crate) fn at_line(what, line, code) {
        "{what} at line {line}: {code}",
        "{what}，位置在第 {line} 行：{code}",
    }
    pub(crate) fn and_without_sanitizers(finding, reason) {
        "{finding}; without them, {reason}",
        "{finding}；不开检查时，{reason}",
    }
}

impl Locale {
    pub(crate) fn moves(self, count: usize) -> String {
        match count {
            1 => self.one_move(),
            _ => self.several_moves(count),
        }
    }
}
