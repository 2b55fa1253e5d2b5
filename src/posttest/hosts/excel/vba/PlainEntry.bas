' Without spilling, a formula that is entered with Enter alone shows only its first result. Given ranges and filled
' down, it would show their first row's result beside every row.
Option Explicit
Option Private Module

Private Const NOT_AN_ARRAY As Long = vbObjectError + 602
' These pass on the first of many values. Any other function, such as INDEX or SUM, may make good use of them all.
Private Const TAKE_THE_FIRST As String = "||IF|IFERROR|IFNA|ISERROR|ISNUMBER|ABS|FIXED|ROUND|ROUNDDOWN|ROUNDUP|TEXT|"

Public Sub RefuseIfRowsAreLost(ByVal formulaName As String, ByRef plain As Variant, ByRef grid As Variant)
    If Not HasManyAnswers(plain, grid) Then Exit Sub
    If Not ShowsOnlyTheFirst(PlainFormula(CallingCells()), formulaName) Then Exit Sub
    Err.Raise NOT_AN_ARRAY, , "These ranges give several results, and this cell would show only the first. Give it " _
        & "the cells of one row; or select a cell for each result, type the formula and press Ctrl+Shift+Enter. " _
        & "In Excel 365 and 2021, delete the @ instead."
End Sub

' A result has a row for each row of the ranges, or a column for each cell of ranges that run across.
Private Function HasManyAnswers(ByRef plain As Variant, ByRef grid As Variant) As Boolean
    Dim i As Long
    For i = 0 To UBound(plain)
        If IsArray(plain(i)) Then
            If UBound(grid, 1) > 0 Then HasManyAnswers = True
            If UBound(grid, 2) > 0 And CellsAcross(plain(i)) = UBound(grid, 2) + 1 Then HasManyAnswers = True
        End If
    Next i
End Function

' 0 for more than one row.
Private Function CellsAcross(ByRef items As Variant) As Long
    If Not HasTwoDimensions(items) Then
        CellsAcross = UBound(items) - LBound(items) + 1
    ElseIf UBound(items, 1) = LBound(items, 1) Then
        CellsAcross = UBound(items, 2) - LBound(items, 2) + 1
    End If
End Function

' The formula of a cell that can neither spill nor fill a block, or else "". As Object, to compile in Excel 2016.
Private Function PlainFormula(ByVal caller As Object) As String
    On Error GoTo Hidden ' A protected sheet can hide its formulas.
    If caller Is Nothing Then Exit Function
    If caller.CountLarge > 1 Then Exit Function
    If caller.HasArray Then Exit Function
    If HasDynamicArrays(caller) Then
        If caller.Formula2 = caller.Formula Then Exit Function ' It has no @.
    End If
    PlainFormula = UCase$(caller.Formula)
Hidden:
End Function

' Whether the formula calls formulaName, and always so that only the first value of its result can reach the cell.
Private Function ShowsOnlyTheFirst(ByVal typed As String, ByVal formulaName As String) As Boolean
    Dim i As Long, letter As String, openQuote As String, word As String, depth As Long, usedWholeAt As Long
    For i = 1 To Len(typed)
        letter = Mid$(typed, i, 1)
        If Len(openQuote) > 0 Then
            If letter = openQuote Then openQuote = ""
        ElseIf letter = """" Or letter = "'" Then
            openQuote = letter
        ElseIf letter = "(" Then
            depth = depth + 1
            If word = formulaName Then
                ShowsOnlyTheFirst = (usedWholeAt = 0)
                If Not ShowsOnlyTheFirst Then Exit Function
            End If
            If usedWholeAt = 0 And InStr(TAKE_THE_FIRST, "|" & word & "|") = 0 Then usedWholeAt = depth
        ElseIf letter = ")" Then
            If usedWholeAt = depth Then usedWholeAt = 0
            depth = depth - 1
        End If
        If letter Like "[A-Z0-9_.]" Then word = word & letter Else word = ""
    Next i
End Function
