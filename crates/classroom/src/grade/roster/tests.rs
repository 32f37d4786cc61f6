use std::io::Write;

use super::*;

/// The students as `number name|number name`, or the error.
fn read(bytes: impl AsRef<[u8]>) -> String {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    match Roster::read(file.path(), Locale::English) {
        Ok(roster) => {
            let students = roster.students.iter();
            let rows = students.map(|it| format!("{} {}", it.number, it.name));
            rows.collect::<Vec<_>>().join("|")
        }
        Err(error) => error.to_string(),
    }
}

fn roster(rows: &str) -> Roster {
    let student = |row: &str| {
        let (number, name) = row.split_once(' ').unwrap();
        let [number, name] = [number, name].map(String::from);
        Enrolled { number, name }
    };
    Roster::new(rows.split('|').map(student).collect())
}

/// Each case is a path, and the places of the students whose work it may be.
fn assert_matches(roster: &Roster, cases: &[(&str, &[usize])]) {
    for &(path, places) in cases {
        let expected = match places {
            [] => Match::Nobody,
            [one] => Match::One(*one),
            _ => Match::Several(places.into()),
        };
        let student = path.split('/').next().unwrap();
        assert_eq!(roster.find(student, &[path]), expected, "{path}");
    }
}

#[test]
fn reads_rosters_as_people_save_them() {
    for text in [
        "\u{feff}学号,姓名\r\n00123,张三\r\n00124,李四\r\n",
        "点名册\n\n序号;教师姓名;姓 名;学号/工号\n1;王;张　三;=\"00123\"\n\n2;王;李四;'00124\n;;合计;2",
        "名,姓,ID number,用户名\n三,张,,00123\n四,李,,00124\n",
        "1,计科,00123,张三,男\n2,计科,00124.0,李四,女\n",
        "学号 Student ID\t姓名（必填）\n００１２３\t张三\n学号\t姓名\n00124*\t李四\n00123\t张三\n任课\t王五",
        "00123 张三\r00124　李四",
        "00123\t,张三\t\n00124\t,李四\t\n\n,王五\n2,人",
        "00123，张三\n00124，李四",
    ] {
        assert_eq!(read(text), "00123 张三|00124 李四", "{text}");
    }
    let untidy = "学号,姓名\n\"20,230,001\",张三\n20230002（重修）,李四";
    assert_eq!(read(untidy), "20230001 张三| 李四");
    let utf16 = "\u{feff}学号\t姓名\n7\t张三".encode_utf16();
    let utf16: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), "7 张三");
    let gbk = b"\xd1\xa7\xba\xc5,\xd0\xd5\xc3\xfb\n7,\xd5\xc5\xc8\xfd";
    assert_eq!(read(gbk), "7 张三");
    let moodle = "First name,Last name,ID number\nAda,Li,B07\nBo,Wu,";
    assert_eq!(read(moodle), "B07 Ada Li| Bo Wu");
}

#[test]
fn a_refusal_names_its_cause() {
    let far_cell = format!("学号,姓名{}x", "\n".repeat(20_000));
    for (text, cause) in [
        ("", "no student"),
        ("学号,姓名\n", "no student"),
        ("学号,姓名\r\n\r\n2.02301E+11,张三", "row 3 is 2.02301E+11"),
        ("2.02301E+11,张三\n2.02301E+11,李四", "row 1 is"),
        ("学号,姓名\n1,张三\n1,李四", "`张三` and, in row 3, `李四`"),
        ("学号,姓名,学号,姓名\n1,张三,2,李四", "column B or D"),
        ("20230001,张三,13800000001", "column A or C"),
        ("序号,姓名\n1,张三", "no column holds student numbers"),
        ("20230001\n20230002", "no column holds names"),
        ("<html><table>", "web page"),
        ("PK\x03\x04 and no more", "damaged"),
        (&far_cell, "cell A20001"),
    ] {
        assert!(read(text).contains(cause), "{cause}: {}", read(text));
    }
}

#[test]
fn matches_by_number_and_then_by_name() {
    let roster = roster("20230001 张三|20230002 张伟|20230003 张伟|12345 李四|B0777 李四光");
    let cases: &[(&str, &[usize])] = &[
        ("20230001-张三.zip", &[0]),
        ("张伟２０２３０００３.cpp", &[2]),
        ("计科2301_20230001_张三_实验3", &[0]),
        ("b0777.c", &[4]),
        ("202300011.c", &[]),
        ("张三的作业", &[0]),
        ("计科1班张三实验3", &[0]),
        ("张三丰.cpp", &[]),
        ("张 三 丰", &[]),
        ("小张三", &[]),
        ("李四光.cpp", &[4]),
        ("张伟.cpp", &[1, 2]),
        ("20230001李四", &[0, 3]),
        ("三 张_12345_assignsubmission_file_", &[0]),
        ("王五_12345_assignsubmission_file_", &[]),
        ("张伟_9_assignsubmission_file_20230002.c", &[1]),
        ("张伟/20230003/main.c", &[2]),
        ("张伟/20230001.c", &[1, 2]),
        ("张三/20230002.c", &[0]),
        ("新建文件夹/李四.c", &[3]),
    ];
    assert_matches(&roster, cases);
}

#[test]
fn a_name_in_letters_matches_whole_and_in_either_order() {
    let cases: &[(&str, &[usize])] = &[
        ("zhang_san.py", &[0]),
        ("zhangsan_final.py", &[0]),
        ("SanZhangLab3", &[0]),
        ("zhang_san_feng.py", &[]),
        ("li.go", &[1]),
        ("Lin.c", &[]),
    ];
    assert_matches(&roster("20230001 San Zhang|20230002 Li"), cases);
}

#[test]
fn a_short_number_counts_only_where_a_student_number_stands() {
    let cases: &[(&str, &[usize])] = &[
        ("03.cpp", &[1]),
        ("3号张伟", &[1]),
        ("张伟_17.c", &[2]),
        ("实验3", &[]),
        ("main(1).c", &[]),
        ("张伟 (3).c", &[1, 2]),
        ("实验3_张伟", &[1, 2]),
        ("张三_3", &[0]),
        ("3班张三", &[0]),
        ("3_张三", &[0, 1]),
        ("3_王五", &[]),
        ("作业/1.cpp", &[]),
    ];
    assert_matches(&roster("1 张三|3 张伟|17 张伟"), cases);
}
