// Sicily 1151, by one breadth-first search.
import java.util.*;

public class Main {
    static final String[] MOVES = {"45670123", "30127456", "05134627"};

    public static void main(String[] arguments) {
        Map<String, String> paths = new HashMap<>();
        Deque<String> queue = new ArrayDeque<>();
        paths.put("12348765", "");
        queue.add("12348765");
        while (!queue.isEmpty()) {
            String board = queue.remove();
            for (int move = 0; move < 3; move++) {
                StringBuilder child = new StringBuilder();
                for (char cell : MOVES[move].toCharArray()) child.append(board.charAt(cell - '0'));
                String path = paths.get(board).concat("ABC".substring(move, move + 1));
                if (paths.putIfAbsent(child.toString(), path) == null) queue.add(child.toString());
            }
        }
        Scanner in = new Scanner(System.in);
        for (int limit = in.nextInt(); limit != -1; limit = in.nextInt()) {
            StringBuilder board = new StringBuilder();
            for (int cell = 0; cell < 8; cell++) board.append(in.next());
            String path = paths.get(board.toString());
            System.out.println(path.length() <= limit ? path.length() + " " + path : "-1");
        }
    }
}
