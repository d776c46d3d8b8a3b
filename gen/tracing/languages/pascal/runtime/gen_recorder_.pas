{ All that gen adds to the code is calls of this unit. }
unit gen_recorder_;
{$mode objfpc}{$H+}{$R-}

interface

uses gen_shapes_, gen_touches_;

type
  TOrigin = (IsGiven, IsBlank, IsFilled, IsCopied, IsShared, IsResult);

const
  Reads = gen_touches_.Reads;
  Writes = gen_touches_.Writes;
  Updates = gen_touches_.Updates;
  Lends = gen_touches_.Lends;

function Simple(Kind: TTypeKind; Size, Least: Int64; const Members: array of string): TShape;
function Fixed(First, Last: Int64; IndexKind: TTypeKind; Item: TShape): TShape;
function Resizable(Item: TShape): TShape;
procedure Watch(Number: Integer; const Name: string; Place: Pointer; Origin: TOrigin;
  Shape: TShape);

procedure Start;
{ Always true, so that it can stand before a condition. }
function At(Site, Line: Integer): Boolean;
function Test(Outcome: Boolean): Boolean;
{ Returns the depth of the new call. }
function Enter(const Name: string; Site, Line: Integer): Integer;
procedure Leave(Own: Integer);
{ An except or finally part starts in the call of that depth. }
procedure Resume(Own: Integer; IsCaught: Boolean);
procedure RaisesAgain;
{ A value of this kind is about to be read from the input. }
procedure Wants(Kind: TTypeKind);
{ Hides the standard one, so that each run deals the same numbers. }
procedure Randomize;

{ The statement will give this variable a value. }
procedure Assigns(Variable: Integer);
{ The statement assigns an array that is a variable, or a row of one. }
procedure Copies;
{ Returns Index, which is number Level of the Levels indices of the subscript that ends at Ending. }
function Subscript(Variable, Ending, Line, Level, Levels: Integer; Use: TUse; Index: Int64;
  const Further: array of Int64): Int64;
function Subscript(Variable, Ending, Line, Level, Levels: Integer; Use: TUse; Index: Char;
  const Further: array of Int64): Char;
function Subscript(Variable, Ending, Line, Level, Levels: Integer; Use: TUse; Index: Boolean;
  const Further: array of Int64): Boolean;
{ A for-in loop starts; and comes to an item, Levels below the variable or its subscript. }
procedure Rewind(Loop: Integer);
procedure Visit(Loop, Variable, Ending, Levels: Integer);

implementation

uses gen_events_, gen_arrays_, gen_variables_, gen_givens_, gen_endings_;

{$I declaring.inc}
{$I stepping.inc}
{$I subscripting.inc}

end.
