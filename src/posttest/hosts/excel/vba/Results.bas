' Python's answer as Excel wants it: with real error values, and as large as a Ctrl+Shift+Enter block.
Option Explicit
Option Private Module

Public Function CellResult(ByVal formulaName As String, ByRef plain As Variant, ByRef answer As Variant) As Variant
    Dim grid As Variant, block As Range, r As Long, c As Long
    grid = AsGrid(answer)
    RefuseIfRowsAreLost formulaName, plain, grid
    For c = 0 To UBound(grid, 2)
        For r = 0 To UBound(grid, 1)
            If VarType(grid(r, c)) = vbString Then grid(r, c) = ErrorOrText(grid(r, c))
        Next r
    Next c
    Set block = BlockToFill(formulaName, grid)
    ' A lone error is left for Excel to repeat over the block.
    If Not IsArray(answer) And (block Is Nothing Or IsError(grid(0, 0))) Then
        CellResult = grid(0, 0)
    ElseIf block Is Nothing Then
        CellResult = grid
    Else
        CellResult = Padded(grid, block.Rows.Count, block.Columns.Count)
    End If
End Function

' xlwings sends one value bare, one row with one dimension, and anything else with two. All count from 0.
Private Function AsGrid(ByRef answer As Variant) As Variant
    Dim grid() As Variant, c As Long
    If Not IsArray(answer) Then
        ReDim grid(0 To 0, 0 To 0)
        grid(0, 0) = answer
    ElseIf HasTwoDimensions(answer) Then
        AsGrid = answer
        Exit Function
    Else
        ReDim grid(0 To 0, 0 To UBound(answer))
        For c = 0 To UBound(answer)
            grid(0, c) = answer(c)
        Next c
    End If
    AsGrid = grid
End Function

Public Function HasTwoDimensions(ByRef items As Variant) As Boolean
    On Error Resume Next
    HasTwoDimensions = (UBound(items, 2) >= 0)
    Err.Clear
End Function

' Python cannot send an error value, so it sends the error's text.
Private Function ErrorOrText(ByVal written As String) As Variant
    Select Case written
{{error_cases}}
        Case Else: ErrorOrText = written
    End Select
End Function

' The Ctrl+Shift+Enter block that this call's result goes straight into, or Nothing. A nested call has the same
' caller, and padding its result would change what the formula around it receives.
Private Function BlockToFill(ByVal formulaName As String, ByRef grid As Variant) As Range
    Dim block As Range
    Set block = CallingCells()
    If block Is Nothing Then Exit Function
    If block.CountLarge = 1 Then Exit Function
    ' A block that fits needs no look at its formula, which a protected sheet can hide.
    If block.Rows.Count = UBound(grid, 1) + 1 And block.Columns.Count = UBound(grid, 2) + 1 Then Exit Function
    If Not block.Cells(1, 1).HasArray Then Exit Function
    If IsOneCall(UCase$(block.Cells(1, 1).Formula), formulaName & "(") Then Set BlockToFill = block
End Function

Private Function IsOneCall(ByVal typed As String, ByVal opening As String) As Boolean
    Dim i As Long, depth As Long, letter As String, openQuote As String
    If InStr(typed, "=" & opening) <> 1 Or InStrRev(typed, opening) <> 2 Then Exit Function
    For i = Len(opening) + 1 To Len(typed)
        letter = Mid$(typed, i, 1)
        If Len(openQuote) > 0 Then
            If letter = openQuote Then openQuote = ""
        ElseIf letter = """" Or letter = "'" Then
            openQuote = letter
        ElseIf letter = "(" Then
            depth = depth + 1
        ElseIf letter = ")" Then
            depth = depth - 1
            If depth = 0 Then Exit For
        End If
    Next i
    IsOneCall = (i = Len(typed))
End Function

' Spare cells are left empty. Excel would repeat a single row or column in them, and an estimate would pass for a limit.
Private Function Padded(ByRef grid As Variant, ByVal rowCount As Long, ByVal columnCount As Long) As Variant
    Dim filled() As Variant, r As Long, c As Long
    ReDim filled(0 To rowCount - 1, 0 To columnCount - 1)
    For c = 0 To columnCount - 1
        For r = 0 To rowCount - 1
            If r <= UBound(grid, 1) And c <= UBound(grid, 2) Then filled(r, c) = grid(r, c) Else filled(r, c) = ""
        Next r
    Next c
    Padded = filled
End Function
