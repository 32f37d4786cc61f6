{ Sicily 1151, by one breadth-first search over Cantor ranks. }
type TBoard = array[0..7] of byte;
const
  Moves: array[0..2] of TBoard = ((4,5,6,7,0,1,2,3), (3,0,1,2,7,4,5,6), (0,5,1,3,4,6,2,7));
  Start: TBoard = (1,2,3,4,8,7,6,5);
var
  queue: array[0..40319] of TBoard;
  paths: array[0..40319] of string[23];
  board: TBoard;
  head, tail, step, i, limit: longint;

function RankOf(const board: TBoard): longint;
var i, j, rank: longint;
begin
  rank := 0;
  for i := 0 to 7 do begin
    rank := rank * (8 - i);
    for j := i + 1 to 7 do rank := rank + ord(board[j] < board[i])
  end;
  RankOf := rank
end;

begin
  queue[0] := Start;
  tail := 1;
  for head := 0 to 40319 do
    for step := 0 to 2 do begin
      for i := 0 to 7 do board[i] := queue[head][Moves[step][i]];
      if (paths[RankOf(board)] = '') and (RankOf(board) <> RankOf(Start)) then begin
        paths[RankOf(board)] := paths[RankOf(queue[head])] + chr(ord('A') + step);
        queue[tail] := board;
        inc(tail)
      end
    end;
  read(limit);
  while limit <> -1 do begin
    for i := 0 to 7 do read(board[i]);
    i := length(paths[RankOf(board)]);
    if i <= limit then writeln(i, ' ', paths[RankOf(board)]) else writeln(-1);
    read(limit)
  end
end.
