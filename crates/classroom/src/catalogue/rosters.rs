//! Reading a roster.

use super::locale::messages;

messages! {
    pub(crate) fn bad_roster(name, cause) {
        "cannot use the roster {name}: {cause}",
        "无法使用名单 {name}：{cause}",
    }

    // The file.
    pub(crate) fn roster_too_large(mebibytes) {
        "it holds more than the limit of {mebibytes} MiB; copy the numbers and names to a new file",
        "内容超过了 {mebibytes} MiB 的大小限制，请把学号和姓名复制到一个新文件里",
    }
    pub(crate) fn roster_cell_too_far(cell, rows, columns) {
        "cell {cell} is past the limit of {rows} rows and {columns} columns",
        "单元格 {cell} 超出了 {rows} 行、{columns} 列的限制",
    }
    pub(crate) fn roster_has_too_many_cells(cells) {
        "it has more than the limit of {cells} cells; copy the numbers and names to a new file",
        "单元格超过了 {cells} 个的限制，请把学号和姓名复制到一个新文件里",
    }
    pub(crate) fn roster_is_damaged(cause) {
        "it is damaged, has a password, or is not a spreadsheet ({cause}); save it again as .xlsx \
         or CSV",
        "文件已损坏、设有密码，或者不是电子表格（{cause}），请另存为 .xlsx 或 CSV",
    }
    pub(crate) fn roster_is_markup() {
        "it is really a web page or XML; open it in Excel and save it as .xlsx",
        "它其实是网页或 XML 文件，请用 Excel 或 WPS 打开后另存为 .xlsx",
    }

    // Its columns.
    pub(crate) fn roster_lacks_numbers() {
        "no column holds student numbers; put the heading `Student ID` above them",
        "找不到学号所在的列，请在那一列上方写上表头“学号”",
    }
    pub(crate) fn roster_lacks_names() {
        "no column holds names; put the heading `Name` above them",
        "找不到姓名所在的列，请在那一列上方写上表头“姓名”",
    }
    pub(crate) fn roster_columns_are_unclear(first, second) {
        "it is unclear whether to read column {first} or {second}; give just one column the \
         heading `Student ID`, and one `Name`",
        "无法确定该读 {first} 列还是 {second} 列，请只保留一个“学号”表头和一个“姓名”表头",
    }

    // Its rows.
    pub(crate) fn empty_roster() {
        "it lists no student",
        "里面没有学生",
    }
    pub(crate) fn roster_number_is_rounded(row, number) {
        "the student number in row {row} is {number}, so Excel has dropped some of its digits; \
         export the roster again, and keep that column as text",
        "第 {row} 行的学号是 {number}，后几位已被 Excel 舍去；\
         请重新导出名单，并把这一列设为文本格式",
    }
    pub(crate) fn roster_number_is_shared(number, first, second, row) {
        "the student number {number} belongs to both {first} and, in row {row}, {second}",
        "学号 {number} 同时属于 {first} 和第 {row} 行的 {second}",
    }
}
