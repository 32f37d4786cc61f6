//! Marking a class.

use super::locale::messages;

messages! {
    // A folder of submissions.
    pub(crate) fn no_submissions(folder, known) {
        "{folder} holds no source file: put each student's file, ending in {known}, in it or in \
         a folder inside it",
        "{folder} 里没有源文件：\
         请把每位学生的源文件（扩展名为 {known}）放在这个文件夹或它的子文件夹里",
    }
    pub(crate) fn skipped(name, cause) {
        "skipped {name}: {cause}",
        "已跳过 {name}：{cause}",
    }
    pub(crate) fn not_source() {
        "it is not a source file",
        "不是源文件",
    }
    pub(crate) fn is_hidden() {
        "it is hidden",
        "是隐藏的文件或文件夹",
    }
    pub(crate) fn is_archive() {
        "it is an archive, so unpack it first",
        "是压缩包，请先解压",
    }
    pub(crate) fn is_linked_folder() {
        "it is a link to a folder",
        "是指向文件夹的链接",
    }

    // The marks.
    pub(crate) fn column_submission() {
        "submission",
        "提交",
    }
    pub(crate) fn column_verdict() {
        "verdict",
        "结果",
    }
    pub(crate) fn column_passed() {
        "passed",
        "通过",
    }
    pub(crate) fn column_seconds() {
        "seconds",
        "秒",
    }
    pub(crate) fn column_mistake() {
        "mistake",
        "原因",
    }
    pub(crate) fn class_summary(passed, all) {
        "{passed} of {all} submissions pass.",
        "共 {all} 份提交，{passed} 份通过。",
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
