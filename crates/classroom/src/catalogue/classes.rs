//! Marking a class.

use super::locale::messages;

messages! {
    // A class.
    pub(crate) fn no_submissions(path, known) {
        "{path} holds no source file: put each student's files, ending in {known}, in a folder or \
         an archive of their own inside it",
        "{path} 里没有源文件：\
         请把每位学生的源文件（扩展名为 {known}）放在它里面各自的文件夹或压缩包里",
    }
    pub(crate) fn cannot_confine(name, cause) {
        "nothing was marked, since {name} cannot be confined here: {cause}\nMark the class on \
         Linux 5.13 or later, which on Windows is WSL 2. Or give --unconfined, and each submission \
         can then read, change or send your files",
        "没有批改任何作业，因为在这里无法隔离 {name}：{cause}\n请在 Linux 5.13 或更新的系统上批改，\
         Windows 上可以用 WSL 2。也可以加上 --unconfined，但那样每份提交都能读取、修改或发送你的文件",
    }

    // The reason for a verdict.
    pub(crate) fn right_on_every_test() {
        "right on every test",
        "全部测试点正确",
    }
    pub(crate) fn holds_nothing() {
        "there is no file in it",
        "里面没有文件",
    }
    pub(crate) fn holds_only(names) {
        "there is no program, only {names}",
        "没有程序，只有 {names}",
    }
    pub(crate) fn too_many_programs(programs, files) {
        "it is past the limit of {programs} programs, or of {files} sources and headers, for one \
         student",
        "超过了每位学生 {programs} 个程序、{files} 个源文件和头文件的限制",
    }
    pub(crate) fn handed_in_nothing() {
        "nothing was handed in under this number or name",
        "没有找到这个学号或姓名的作业",
    }

    // Warnings.
    pub(crate) fn built_as_visual_studio(reason) {
        "it was marked as Visual Studio would build it, but a judge would not take it: {reason}",
        "已按 Visual Studio 的写法编译并评分，但在评测机上不能通过：{reason}",
    }
    pub(crate) fn converted(reason) {
        "it was marked after conversion to UTF-8, but a judge would not take it: {reason}",
        "已转换成 UTF-8 编码后评分，但在评测机上不能通过：{reason}",
    }

    // Notes for the teacher.
    pub(crate) fn not_on_roster() {
        "it fits nobody on the roster",
        "与名单里的任何学生都对不上",
    }
    pub(crate) fn fits_several_students(names) {
        "it fits several students ({names}), so none was given its mark; if it is a whole \
         section's folder, mark that by itself",
        "与多位学生（{names}）都对得上，所以没有计入任何人的成绩；如果它是一个班的文件夹，请单独批改",
    }
    pub(crate) fn may_own(name) {
        "{name} may be theirs",
        "{name} 可能是这位学生的",
    }
    pub(crate) fn matched_from_inside(name) {
        "{name} is taken for theirs because of a file's name inside it",
        "{name} 是根据里面的文件名认定为这位学生的",
    }
    pub(crate) fn best_of(count) {
        "the best of {count} submissions",
        "共 {count} 份提交，取最高分",
    }
    pub(crate) fn left_unmarked() {
        "incomplete: marking stopped before this student",
        "未完成：还没有批改到这位学生",
    }

    // The marks.
    pub(crate) fn class_summary(passed, all) {
        "{passed} of {all} submissions pass.",
        "共 {all} 份提交，{passed} 份通过。",
    }
    pub(crate) fn marks_incomplete(unfinished, all) {
        "These marks are incomplete: {unfinished} of {all} students were not marked.",
        "成绩不完整：{all} 位学生中还有 {unfinished} 位没有批改。",
    }
    pub(crate) fn unmarked_heading() {
        "Not marked",
        "没有批改",
    }
    /// Where incomplete marks were put.
    pub fn written_beside(path) {
        "the incomplete marks are in {path}, and the older ones are untouched",
        "不完整的成绩已写入 {path}，原有的成绩没有改动",
    }
    pub(crate) fn notes_heading() {
        "Notes",
        "备注",
    }
    pub(crate) fn alike_heading() {
        "These look alike, which changes no mark",
        "以下提交很相似（不影响分数）",
    }
    pub(crate) fn commonest_mistakes() {
        "The commonest mistakes",
        "最常见的错误",
    }
    /// How far the grading of a class has come.
    pub fn submissions_graded(count) {
        "{count} submissions graded",
        "已评测 {count} 份提交",
    }
}
