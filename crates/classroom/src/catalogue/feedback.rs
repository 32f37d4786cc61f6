//! The pages of feedback.

use super::locale::messages;

messages! {
    // What each verdict means.
    pub(crate) fn gloss_pass() {
        "every answer is right",
        "全部正确",
    }
    pub(crate) fn gloss_wrong() {
        "wrong answer",
        "答案错误",
    }
    pub(crate) fn gloss_timeout() {
        "too slow",
        "运行超时",
    }
    pub(crate) fn gloss_memory_limit() {
        "too much memory",
        "内存超限",
    }
    pub(crate) fn gloss_crash() {
        "ended with an error",
        "运行出错",
    }
    pub(crate) fn gloss_compile_error() {
        "does not build",
        "编译失败",
    }
    pub(crate) fn gloss_no_program() {
        "no program found",
        "没有找到程序",
    }
    pub(crate) fn gloss_absent() {
        "nothing handed in",
        "未提交",
    }

    // A student's page.
    pub(crate) fn page_format(format) {
        "Magic Board homework ({format})",
        "魔板作业（{format}）",
    }
    pub(crate) fn page_best_counts(programs, score) {
        "You handed in {programs} programs. The best one counts, so your score is {score}.",
        "你提交了 {programs} 个程序，按最高分计，成绩为 {score} 分。",
    }
    pub(crate) fn page_tests_passed(passed, tests) {
        "Tests passed: {passed} of {tests}",
        "共 {tests} 个测试点，通过 {passed} 个",
    }
    pub(crate) fn page_smallest_failure() {
        "The smallest failing input found",
        "找到的最小出错数据",
    }
    pub(crate) fn page_your_source() {
        "Your source",
        "你的代码",
    }
    pub(crate) fn page_line_is_marked(line) {
        "The error showed at line {line}, which is marked. Its cause may come earlier.",
        "报错的位置在第 {line} 行（已标出），原因也可能在它之前。",
    }
    pub(crate) fn page_lines_left_out(count) {
        "Lines not shown: {count}",
        "此处省略 {count} 行",
    }
    pub(crate) fn page_files_left_out(count) {
        "Files not shown: {count}",
        "另有 {count} 个文件未显示",
    }

    // The teacher's page.
    pub(crate) fn page_marks() {
        "Marks",
        "成绩",
    }
    pub(crate) fn page_is_for_teacher() {
        "This page is for the teacher. Give each student only their own page.",
        "本页仅供教师查看，请只把学生本人的页面发给学生。",
    }
    pub(crate) fn page_incomplete(unfinished, all) {
        "These marks are incomplete: {unfinished} of {all} students were not marked.",
        "成绩不完整：评测中途停止，{all} 名学生中还有 {unfinished} 名未评测。",
    }
    pub(crate) fn page_not_marked() {
        "not marked",
        "未评测",
    }
    pub(crate) fn page_students() {
        "Students",
        "学生",
    }
    pub(crate) fn page_mean_score() {
        "Mean score of work handed in",
        "已交作业的平均分",
    }
    pub(crate) fn page_score() {
        "Score",
        "分数",
    }
    pub(crate) fn page_verdict() {
        "Verdict",
        "结果",
    }
    pub(crate) fn page_tests() {
        "Tests",
        "测试点",
    }
    pub(crate) fn page_details() {
        "Details",
        "说明",
    }
    pub(crate) fn page_does_not_count() {
        "Another of this student's programs counts.",
        "不计入成绩，以该生的另一个程序为准。",
    }
    pub(crate) fn page_similar_programs(count) {
        "Similar programs: {count}",
        "与 {count} 份提交相似",
    }

    // Its similar pairs.
    pub(crate) fn page_pairs(count) {
        "Similar pairs: {count}",
        "相似的程序：{count} 对",
    }
    pub(crate) fn page_pairs_are_leads() {
        "A likeness is a lead, not proof of copying, and changes no mark. Open a pair to see the \
         two programs with their shared lines marked.",
        "相似只是线索，不能证明抄袭，也不影响成绩。展开一对可以对照查看，相似的行已标出。",
    }
    pub(crate) fn page_pairs_are_chosen(most) {
        "With so many pairs, sources are shown only for each student's closest pair, and for at \
         most {most} pairs.",
        "相似的程序较多，只为每名学生最相似的一对显示代码，最多 {most} 对。",
    }
    pub(crate) fn page_other_pairs(count) {
        "Other pairs: {count}",
        "其余 {count} 对",
    }
    pub(crate) fn page_pairs_left_out(count) {
        "Pairs not listed, none more alike than these: {count}",
        "另有 {count} 对未列出，相似度都不高于以上各对",
    }
}
