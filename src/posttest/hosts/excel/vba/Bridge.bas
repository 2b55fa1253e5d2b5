' What every formula does: cells to values, values to Python, and the answer back to cells.
Option Explicit
Option Private Module

Public Const PYTHON_FAILED As Long = vbObjectError + 600
Public python As New PythonServer

' No error leaves this function, and it shows no dialog: it runs during recalculation.
Public Function CallFormula(ByVal formulaName As String, ByRef given As Variant) As Variant
    Dim plain As Variant, answer As Variant
    On Error GoTo Failed
    plain = PlainValues(given)
    answer = python.CallFormulaUdf(formulaName, plain)
    If IsBeingExplained() Then NoteReasonFromPython formulaName, plain
    CallFormula = CellResult(formulaName, plain, answer)
    Exit Function
Failed:
    If Err.Number = PYTHON_FAILED Then CallFormula = CVErr(xlErrNA) Else CallFormula = CVErr(xlErrValue)
    NoteReason formulaName, Err.Description
End Function

' The cells whose formula is being calculated, or Nothing when a macro made the call.
Public Function CallingCells() As Range
    If TypeName(Application.Caller) = "Range" Then Set CallingCells = Application.Caller
End Function
