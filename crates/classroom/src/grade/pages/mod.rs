//! The marks as web pages that need no network: one for each student, and one for the teacher.

// The two kinds of page.
mod student;
mod teacher;

// Their parts.
mod failure;
mod listing;
mod pairs;
mod verdict;

mod file_names;
mod html;

#[cfg(test)]
mod tests;

use super::results::Marks;

const TEACHERS_PAGE: &str = "index.html";

impl Marks {
    /// Each page's file name and HTML: `index.html` for the teacher, and then a page for each
    /// student who was marked.
    ///
    /// A student's page stands alone and holds nothing of any other student. The names are safe on
    /// Windows and Linux, and differ by more than case.
    pub fn pages(&self) -> Vec<(String, String)> {
        let file_names = file_names::of(&self.students);
        let mut pages = vec![(TEACHERS_PAGE.into(), teacher::page(self, &file_names))];
        for (student, file_name) in self.students.iter().zip(file_names) {
            if !student.marks.is_empty() {
                pages.push((file_name, student::page(student, self.format, self.locale)));
            }
        }
        pages
    }
}
