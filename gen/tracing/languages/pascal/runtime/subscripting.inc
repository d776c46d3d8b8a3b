{ The part of gen_recorder_ that learns what is read and written. }

procedure Assigns(Variable: Integer);
var
  Touch: TTouch;
begin
  Touch := Default(TTouch);
  Touch.Use := Writes;
  Touch.Place := Numbered(Variable).Place;
  Touch.Size := Numbered(Variable).Shape.Size;
  Touch.IsRead := True;
  Touch.IsWritten := True;
  Note(Touch);
end;

procedure Copies;
begin
  Calls[Depth].IsCopying := True;
end;

{ A global that is read before it is assigned really is 0. }
procedure Reveal(Own: TArray; At: SizeInt);
begin
  if (Own.Text(At) = NoValue) and IsGlobal(Own.Cell(At)) then
    KnownAt(Own.Cell(At))^ := 1;
end;

function Subscript(Variable, Ending, Line, Level, Levels: Integer; Use: TUse; Index: Int64;
  const Further: array of Int64): Int64;
var
  Touch: TTouch;
  Own: TArray;
  Next: Int64;
begin
  Result := Index;
  if Level = 0 then Own := Numbered(Variable).Held else Own := RowOf(Ending, Level - 1);
  if (Own = nil) or (Own.Count < 0) then
    Exit;
  Touch := Default(TTouch);
  Touch.Subscript := Ending;
  Touch.Level := Level;
  Touch.Line := Line;
  Touch.Use := Use;
  Touch.Own := Own;
  Touch.At := Index - Own.Shape.First;
  Touch.IsLast := Level = Levels - 1;
  if (Touch.At < 0) or (Touch.At >= Own.Count) then
  begin
    Touch.Miss := '"miss",' + Digits(Own.Number) + ',' + Digits(Index);
    for Next in Further do
      Touch.Miss := Touch.Miss + ',' + Digits(Next);
  end
  else
  begin
    if Use in [Reads, Updates] then
      Reveal(Own, Touch.At);
    Touch.Place := Own.Cell(Touch.At);
    Touch.Size := Own.Shape.Item.Size;
    Touch.Before := Own.Text(Touch.At);
    Touch.IsWritten := Touch.IsLast and (Use in [Writes, Updates]);
  end;
  Note(Touch);
end;

function Subscript(Variable, Ending, Line, Level, Levels: Integer; Use: TUse; Index: Char;
  const Further: array of Int64): Char;
begin
  Subscript(Variable, Ending, Line, Level, Levels, Use, Ord(Index), Further);
  Result := Index;
end;

function Subscript(Variable, Ending, Line, Level, Levels: Integer; Use: TUse; Index: Boolean;
  const Further: array of Int64): Boolean;
begin
  Subscript(Variable, Ending, Line, Level, Levels, Use, Ord(Index), Further);
  Result := Index;
end;

function VisitOf(Loop: Integer): Integer;
begin
  with Calls[Depth] do
  begin
    for Result := 0 to High(Visits) do
      if Visits[Result].Loop = Loop then
        Exit;
    Result := Length(Visits);
    SetLength(Visits, Result + 1);
    Visits[Result].Loop := Loop;
  end;
end;

procedure Rewind(Loop: Integer);
var
  Found: Integer;
begin
  Found := VisitOf(Loop);
  Calls[Depth].Visits[Found].Done := 0;
end;

{ fpc goes through all the cells of a grid if the loop's variable is no row. }
procedure EmitVisit(Own: TArray; Done: SizeInt; Levels: Integer);
var
  Inside: SizeInt = 1;
  Shape: TShape;
begin
  Shape := Own.Shape.Item;
  while Own.Shape.Rank - Shape.Rank < Levels do
  begin
    Inside := Inside * Shape.Count;
    Shape := Shape.Item;
  end;
  if (Inside = 0) or (Done div Inside >= Own.Count) then
    Exit;
  if Levels > 1 then
    EmitVisit(Own.Rows[Done div Inside], Done mod Inside, Levels - 1)
  else
  begin
    Reveal(Own, Done);
    EmitTouch('visit', Own, Done, Own.Text(Done));
  end;
end;

procedure Visit(Loop, Variable, Ending, Levels: Integer);
begin
  with Calls[Depth].Visits[VisitOf(Loop)] do
  begin
    if (Done = 0) and (Ending = 0) then
      Own := Numbered(Variable).Held
    else if Done = 0 then
      Own := RowOf(Ending, MaxInt);
    EndStatement;
    if Own <> nil then
      EmitVisit(Own, Done, Levels);
    Inc(Done);
  end;
end;
