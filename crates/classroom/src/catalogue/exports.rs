//! Reading what a class handed in.

use super::locale::messages;

messages! {
    // The export as a whole.
    pub(crate) fn neither_folder_nor_archive() {
        "it is not a folder, or an archive ending in .zip, .rar, .7z, .tar, .tar.gz or .tgz",
        "它既不是文件夹，也不是 .zip、.rar、.7z、.tar、.tar.gz 或 .tgz 压缩包",
    }
    pub(crate) fn export_has_no_student(name) {
        "{name} holds no homework: it should have a file, folder or archive for each student",
        "{name} 里没有作业：每位学生应当有一个文件、文件夹或压缩包",
    }
    pub(crate) fn skipped_as_junk(path) {
        "skipped {path}: it is hidden, or was made by the system or a tool",
        "已跳过 {path}：它是隐藏的，或由系统、工具自动生成",
    }

    // Why a file cannot be read.
    pub(crate) fn link_is_not_followed() {
        "it is a link, and links are not followed",
        "它是链接，不会读取链接指向的内容",
    }
    pub(crate) fn not_a_regular_file() {
        "it is not a regular file",
        "它不是普通文件",
    }
    pub(crate) fn archive_is_damaged() {
        "the archive is damaged or incomplete",
        "压缩包已损坏或不完整",
    }
    pub(crate) fn archive_has_password() {
        "the archive has a password",
        "压缩包设有密码",
    }
    pub(crate) fn archive_is_unsupported() {
        "the archive uses a method or setting that is not supported, so unpack it first",
        "不支持这个压缩包所用的压缩方法或设置，请先解压",
    }

    // Why a hand-in is refused.
    pub(crate) fn path_leaves_its_folder() {
        "the path leaves its folder",
        "路径指向所在文件夹之外",
    }
    pub(crate) fn over_file_limit(most) {
        "over the limit of {most} files",
        "文件数超过 {most} 个的上限",
    }
    pub(crate) fn over_entry_limit(most) {
        "over the limit of {most} entries, counting the files that tools made",
        "条目数（包括工具生成的文件）超过 {most} 个的上限",
    }
    pub(crate) fn over_source_limit(mebibytes) {
        "over the limit of {mebibytes} MiB of source files",
        "源文件的总大小超过 {mebibytes} MiB 的上限",
    }
    pub(crate) fn over_class_source_limit(mebibytes) {
        "over the limit of {mebibytes} MiB of source files for the whole class, so mark it in parts",
        "全班源文件的总大小超过 {mebibytes} MiB 的上限，请分批评测",
    }
    pub(crate) fn over_archive_limit(mebibytes) {
        "over the limit of {mebibytes} MiB of archives inside archives",
        "内层压缩包的总大小超过 {mebibytes} MiB 的上限",
    }
    pub(crate) fn over_scan_limit(mebibytes) {
        "over the limit of {mebibytes} MiB to decompress",
        "需要解压的数据超过 {mebibytes} MiB 的上限",
    }
    pub(crate) fn over_nesting_limit(most) {
        "over the limit of {most} levels of archives inside archives",
        "压缩包的嵌套超过 {most} 层的上限",
    }
}
