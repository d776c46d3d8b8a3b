{ The part of gen_recorder_ that follows statements and calls. }

var
  StepsLeft, MostCalls: Int64;

procedure Start;
begin
  StepsLeft := Setting('GEN_STEPS');
  MostCalls := Setting('GEN_CALLS');
  Calls[0].Line := 1;
  WatchEndings;
end;

procedure BeginStep(const Event: string);
begin
  Dec(StepsLeft);
  if StepsLeft < 0 then
    Stop('steps');
  Emit(Event);
  SaveEvents;
end;

function At(Site, Line: Integer): Boolean;
begin
  EndStatement;
  BeginStep('"at",' + Digits(Site));
  Calls[Depth].Line := Line;
  Result := True;
end;

function Test(Outcome: Boolean): Boolean;
begin
  EndStatement;
  if Outcome then Emit('"test",true') else Emit('"test",false');
  Result := Outcome;
end;

function Enter(const Name: string; Site, Line: Integer): Integer;
begin
  EmitSoFar;
  if Depth >= MostCalls then
    Stop('calls');
  BeginStep('"call",' + Quoted(Name) + ',' + Digits(Site));
  Inc(Depth);
  SetLength(Calls, Depth + 1);
  Calls[Depth].Line := Line;
  Result := Depth;
end;

procedure DropCall(const Event: string);
begin
  Emit(Event);
  SetLength(Calls, Depth);
  Dec(Depth);
  DropDeeperThan(Depth);
end;

procedure Leave(Own: Integer);
var
  Variable: TVariable;
  Event: string = '"return"';
begin
  if Calls[Own].IsFailing then
    Exit;
  EndStatement;
  for Variable in Variables do
    if Variable.IsResult and (Variable.Depth = Depth) then
      if (Variable.Shown = '') and (Variable.Shape.Rank = 0) then
        Event := Event + ',' + NoValue
      else
        Event := Event + ',' + Variable.Text;
  DropCall(Event);
end;

procedure Resume(Own: Integer; IsCaught: Boolean);
begin
  while Depth > Own do
    DropCall('"unwind"');
  if Calls[Depth].IsFailing then
    Calls[Depth].Touches := nil;
  if IsCaught then
    SetFailing(False);
end;

procedure RaisesAgain;
begin
  SetFailing(True);
end;

procedure Wants(Kind: TTypeKind);
const
  Words = [tkInteger, tkInt64, tkQWord, tkFloat, tkEnumeration];
  Texts = [tkChar, tkSString, tkAString, tkUString];
begin
  EndStatement;
  if (InOutRes <> 0) or (TextRec(Input).Mode <> fmInput) or not (Kind in Words + Texts) then
    Exit;
  if Kind in Words then { Read would skip these too }
    with TextRec(Input) do
      while not Eof(Input) and (BufPtr^[BufPos] <= ' ') do
        Inc(BufPos);
  if Eof(Input) then
    Emit('"starved"');
end;

procedure Randomize;
begin
end;
