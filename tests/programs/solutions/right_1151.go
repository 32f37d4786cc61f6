// Sicily 1151, by one breadth-first search.
package main

import "fmt"

var moves = [3]string{"45670123", "30127456", "05134627"}

func main() {
	queue := [][8]int{{1, 2, 3, 4, 8, 7, 6, 5}}
	paths := map[[8]int]string{queue[0]: ""}
	for ; len(queue) > 0; queue = queue[1:] {
		for move, cells := range moves {
			var child [8]int
			for i, cell := range cells {
				child[i] = queue[0][cell-'0']
			}
			if _, seen := paths[child]; !seen {
				paths[child] = paths[queue[0]] + "ABC"[move:move+1]
				queue = append(queue, child)
			}
		}
	}
	var limit int
	for fmt.Scan(&limit); limit != -1; fmt.Scan(&limit) {
		var board [8]int
		for i := range board {
			fmt.Scan(&board[i])
		}
		if path := paths[board]; len(path) <= limit {
			fmt.Println(len(path), path)
		} else {
			fmt.Println(-1)
		}
	}
}
