{ Iterative deepening A* with the Manhattan distance. }
program Solver;

const
  Side = 3;
  Cells = 9;
  Letters: array[0..3] of Char = 'udlr';
  RowSteps: array[0..3] of LongInt = (-1, 1, 0, 0);
  ColumnSteps: array[0..3] of LongInt = (0, 0, -1, 1);

var
  Tiles: array[0..Cells - 1] of LongInt; { the blank is 0 }
  Path: ShortString;

function DistanceHome(Tile, Cell: LongInt): LongInt;
begin
  DistanceHome := Abs((Tile - 1) div Side - Cell div Side) +
                  Abs((Tile - 1) mod Side - Cell mod Side);
end;

function IsSolvable: Boolean;
var
  I, K, Inversions: LongInt;
begin
  Inversions := 0;
  for I := 0 to Cells - 1 do
    for K := I + 1 to Cells - 1 do
      if (Tiles[K] <> 0) and (Tiles[K] < Tiles[I]) then
        Inc(Inversions);
  IsSolvable := not Odd(Inversions);
end;

{ On success Path holds the moves from here on. }
function Descend(Blank, Previous, Estimate, Budget: LongInt): Boolean;
var
  Move, Row, Column, Next, Tile, Change: LongInt;
begin
  if Estimate > Budget then
    Exit(False);
  if Estimate = 0 then
    Exit(True);
  for Move := 0 to 3 do
  begin
    Row := Blank div Side + RowSteps[Move];
    Column := Blank mod Side + ColumnSteps[Move];
    Next := Row * Side + Column;
    if (Row < 0) or (Row >= Side) or (Column < 0) or (Column >= Side) or (Next = Previous) then
      Continue;
    Tile := Tiles[Next];
    Change := DistanceHome(Tile, Blank) - DistanceHome(Tile, Next);
    Tiles[Blank] := Tile;
    if Descend(Next, Blank, Estimate + Change, Budget - 1) then
    begin
      Path := Letters[Move] + Path;
      Exit(True);
    end;
    Tiles[Next] := Tile;
  end;
  Descend := False;
end;

var
  Cell, Blank, Estimate, Budget: LongInt;
  Symbol: Char;

begin
  Blank := 0;
  Estimate := 0;
  for Cell := 0 to Cells - 1 do
  begin
    repeat
      Read(Symbol);
    until (Symbol > ' ') or Eof;
    if Symbol = 'x' then
      Blank := Cell
    else
    begin
      Tiles[Cell] := Ord(Symbol) - Ord('0');
      Inc(Estimate, DistanceHome(Tiles[Cell], Cell));
    end;
  end;
  if IsSolvable then
  begin
    Path := '';
    Budget := Estimate;
    { Each move changes the estimate by one, so the length has the estimate's parity. }
    while not Descend(Blank, -1, Estimate, Budget) do
      Inc(Budget, 2);
    WriteLn(Path);
  end
  else
    WriteLn('unsolvable');
end.
