//! Building and starting a program.

use super::locale::messages;

messages! {
    // A source file.
    pub(crate) fn unknown_extension(name, known) {
        "cannot tell the language of {name}: a source file ends in {known}. To test a program \
         that is already built, put -- before it",
        "看不出 {name} 是什么语言：源文件的扩展名应为 {known}。要测试已经编译好的程序，\
         请在它前面加上 --",
    }
    pub(crate) fn unreadable(name, cause) {
        "cannot read {name}: {cause}",
        "无法读取 {name}：{cause}",
    }
    pub(crate) fn source_too_large(name, mebibytes) {
        "{name} is larger than the limit of {mebibytes} MiB for a source file",
        "{name} 超过了源文件 {mebibytes} MiB 的大小限制",
    }
    pub(crate) fn missing_compiler(name, compiler, source) {
        "{name} needs {compiler}, which is not on the PATH: install {source}, and add its folder \
         to the PATH",
        "{name} 需要 {compiler}，但 PATH 里找不到它：请安装 {source}，并把它所在的文件夹加入 PATH",
    }
    pub(crate) fn scratch_unusable(folder, cause, mebibytes) {
        "cannot use {folder} for temporary files: {cause}. It needs {mebibytes} MiB free: make \
         room, or set TMPDIR (Windows: TMP) to another folder",
        "无法在 {folder} 里存放临时文件：{cause}。这里至少需要 {mebibytes} MiB 的空闲空间：\
         请清理磁盘，或把 TMPDIR（Windows 上是 TMP）设为别的文件夹",
    }
    pub(crate) fn did_not_build(name) {
        "{name} did not build",
        "{name} 没有通过编译",
    }
    pub(crate) fn did_not_build_because(name, explanation) {
        "{name} did not build: {explanation}",
        "{name} 没有通过编译：{explanation}",
    }
    pub(crate) fn build_cut_off(name) {
        "the build of {name} took too much time, memory or output, and was stopped",
        "{name} 的编译耗时、内存或输出过多，已被终止",
    }
    pub(crate) fn compiler_output() {
        "The compiler's words",
        "编译器的提示",
    }

    // The slips behind a compile error.
    pub(crate) fn saved_as_utf16() {
        "it is saved as UTF-16, which the compiler cannot read. Save it again as UTF-8",
        "文件是按 UTF-16（Unicode）编码保存的，编译器读不懂。请另存为 UTF-8 编码",
    }
    pub(crate) fn invisible_character(line, code_point) {
        "line {line} has an invisible character, {code_point}, as code that is pasted from a web \
         page often does. Type that line's spaces again, and check the other lines too",
        "第 {line} 行有一个看不见的字符 {code_point}，从网页复制的代码里常有。\
         请删掉这一行的空白，重新输入半角空格，其他行也要检查",
    }
    pub(crate) fn wide_punctuation(line, found, meant) {
        "line {line} has `{found}`, which only looks like `{meant}`. Type it again in English \
         input mode",
        "第 {line} 行的 `{found}` 是中文（全角）符号。请切换到英文输入法，改成 `{meant}`",
    }
    pub(crate) fn visual_studio_header(line, header) {
        "line {line} includes {header}, which comes from Visual Studio and is not on the judge. \
         Delete that line, and include the standard headers that you use",
        "第 {line} 行包含的 {header} 来自 Visual Studio，评测机上没有。请删掉这一行，\
         直接包含用到的标准头文件",
    }
    pub(crate) fn visual_studio_name(line, found, standard) {
        "line {line} has `{found}`, which is Visual Studio's spelling. Write `{standard}`",
        "第 {line} 行的 `{found}` 是 Visual Studio 的写法。请改成 `{standard}`",
    }
    pub(crate) fn visual_studio_function(line, found, standard) {
        "line {line} calls `{found}`, which is Visual Studio's own. Call `{standard}`, and check \
         the arguments, since they may differ",
        "第 {line} 行的 `{found}` 是 Visual Studio 特有的函数。请改用 `{standard}`，\
         注意两者的参数可能不同",
    }
    pub(crate) fn missing_semicolon(line) {
        "line {line} lacks a semicolon",
        "第 {line} 行少了分号",
    }
    pub(crate) fn undeclared_name(line, name) {
        "line {line} uses {name}, which is not declared there. Check its spelling, and that it is \
         declared, included or imported where that line can see it",
        "第 {line} 行用到的 {name} 没有声明。请检查拼写和作用域，以及是否漏了声明、头文件或导入",
    }

    // A command.
    pub(crate) fn no_program() {
        "there is no program to test",
        "没有指定要测试的程序",
    }
    pub(crate) fn format_has_no_files(format) {
        "{format} has no file names: its programs use stdin and stdout. If yours \
         must use files, name them: --files=IN,OUT",
        "{format} 不读写文件：请使用标准输入输出，不要加 --files；\
         如果确实要读写文件，请写明文件名：--files=输入,输出",
    }
    pub(crate) fn cannot_run(name, cause, hint) {
        "cannot run {name}: {cause}{hint}",
        "无法运行 {name}：{cause}{hint}",
    }
    pub(crate) fn hint_source(name) {
        "; to build and test a source file, leave out the --: magicboard stress FORMAT {name}",
        "；要编译并测试源文件，请去掉 --：magicboard stress 格式 {name}",
    }
    pub(crate) fn hint_this_folder(name) {
        "; a program in this folder needs ./ before its name: {name}",
        "；当前文件夹里的程序要在名字前加 ./：{name}",
    }
    pub(crate) fn hint_exe(name) {
        "; did you mean {name}?",
        "；是不是想运行 {name}？",
    }
    pub(crate) fn hint_script() {
        "; a script needs its interpreter before it, as in `python3 mine.py`",
        "；脚本前面要写上解释器，例如 `python3 mine.py`",
    }
    pub(crate) fn hint_quotes() {
        "; no shell splits the command, so leave out the quotes",
        "；命令不经过 shell，请去掉引号",
    }
}
