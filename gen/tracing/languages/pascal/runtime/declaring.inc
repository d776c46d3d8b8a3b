{ The part of gen_recorder_ that learns of variables. }

function Simple(Kind: TTypeKind; Size, Least: Int64; const Members: array of string): TShape;
var
  Member: string;
begin
  Result := TShape.Create;
  Result.Kind := Kind;
  Result.Size := Size;
  Result.First := Least;
  for Member in Members do
    Insert(Member, Result.Members, Length(Result.Members));
end;

function Fixed(First, Last: Int64; IndexKind: TTypeKind; Item: TShape): TShape;
begin
  Result := Simple(tkArray, (Last - First + 1) * Item.Size, First, []);
  Result.Count := Last - First + 1;
  Result.IsLettered := IndexKind = tkChar;
  Result.Item := Item;
  Result.Rank := Item.Rank + 1;
end;

function Resizable(Item: TShape): TShape;
begin
  Result := Simple(tkDynArray, SizeOf(Pointer), 0, []);
  Result.Item := Item;
  Result.Rank := Item.Rank + 1;
end;

function IsInAnArray(Place: PByte): Boolean;
var
  Own: TArray;
begin
  for Own in Arrays do
    if (Place >= Own.Data) and (Place < Own.Cell(Own.Count)) then
      Exit(True);
  Result := False;
end;

function CellsOf(Shape: TShape): Int64;
begin
  if Shape.Kind = tkArray then Result := Shape.Count * CellsOf(Shape.Item) else Result := 1;
end;

procedure Watch(Number: Integer; const Name: string; Place: Pointer; Origin: TOrigin;
  Shape: TShape);
var
  Variable: TVariable;
begin
  if CellsOf(Shape) > Setting('GEN_CELLS') then
    Stop('cells');
  Variable := TVariable.Create;
  Variable.Number := Number;
  Variable.Depth := Depth;
  Variable.Name := Name;
  Variable.Place := Place;
  Variable.Shape := Shape;
  Variable.IsResult := Origin = IsResult;
  case Origin of
    IsGiven: Load(Name, Place, Shape);
    IsBlank, IsResult: MakeBlank(Variable);
    IsShared: Variable.Known := KnownAt(Place);
    IsCopied:
      if Shape.Kind = tkArray then
      begin
        Variable.Known := KnownAt(Place); { a const parameter is no copy }
        if not IsInAnArray(Place) then
        begin
          MakeBlank(Variable);
          InheritBlanks(Place, Variable.Known, Shape.Size);
        end;
      end;
  end;
  if Shape.Rank = 0 then
    Variable.Initial := Variable.Text;
  Insert(Variable, Variables, Length(Variables));
end;
