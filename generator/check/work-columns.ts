/** The columns that the loads put beside a model's own in their work tables. A test compares this list with the templates. */
const names = `
  _Action _ChangedAt _Chosen _Clears _ClosingAt _Condition _Conditions _Copy _Delivery _Deviations _Differs _Distance
  _EndedKey _Failed _Failure _FirstAt _FirstLiveAt _FirstSetId _From _GroupKey _Hash _HeldRowId _HeldSince _HeldStatus
  _Identifier _IsAbsent _IsAdopted _IsCleared _IsFact _IsInForce _IsInferred _IsKnown _IsNew _IsNewest _IsReal
  _IsRemoved _IsRenumbered _IsStaged _IsStale _IsUnmatched _Key _KnownFrom _Largest _LastAt _LastLive _LastLiveAt _LiveAt
  _LoadRunId _Mark _MemberAt _MemberKey _NewTotal _NewestAt _NextFrom _Number _Old _OldEnd _OldGroupKey _OldTotal _Outcome
  _OwnTime _OwnerKey _Parts _Position _PriorAt _Query _Rank _Reason _Result _Row _RowId _Rule _Salt _Scaled _SetId _Shape
  _Share _Sign _StagedAt _StartsVersion _SurvivorKey _To _Total _Turn _UndoPass _UndoRunId _Typed _Value _Variant _Variants`;

/** `_Was<Column>` holds a column's value in the change before, and `_Tried<N>` that of an identifier. */
const workColumn = new RegExp(`^(?:${names.trim().split(/\s+/).join("|")}|_Was.+|_Tried\\d+) *$`, "i");

export function isWorkColumn(name: string): boolean {
  return workColumn.test(name);
}
