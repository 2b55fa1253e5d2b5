' What the ribbon does with the pathway in a patient workbook. Python reads a copy, so that unsaved changes count.
Option Explicit
Option Private Module

Private Const PUBLISHED_KINDS As String = "Web page (*.html),*.html,Workbook that needs no add-in (*.xlsx),*.xlsx"

' Returns why no workbook was opened, or "".
Public Function StartNextPatient(ByVal book As Workbook) As String
    Dim answer As Variant
    answer = WithCopyOf(book, "next_patient", "")
    If Len(answer(0)) > 0 Then RepairIfNeeded Application.Workbooks.Add(answer(0))
    StartNextPatient = answer(1)
End Function

' Returns what was done, in words, or "" if the user thought better of it.
Public Function PublishPathway(ByVal book As Workbook) As String
    Dim chosen As Variant, answer As Variant
    ' Not the workbook's name, which could be a patient's.
    chosen = Application.GetSaveAsFilename("pathway", PUBLISHED_KINDS, 1, "Publish this pathway as")
    If VarType(chosen) <> vbString Then Exit Function
    If python.CallButtonUdf("exists", Array(chosen)) Then
        If MsgBox(chosen & " already exists. Replace it?", vbYesNo + vbExclamation + vbDefaultButton2, "posttest") _
            <> vbYes Then Exit Function
    End If
    answer = WithCopyOf(book, "publish", chosen)
    PublishPathway = answer(1)
End Function

' The copy holds the patient, so it is deleted whatever happens.
Private Function WithCopyOf(ByVal book As Workbook, ByVal udfName As String, ByVal target As String) As Variant
    Dim copyPath As String, failure As String
    copyPath = python.CallButtonUdf("place_for_a_copy", Array())
    On Error Resume Next
    Application.StatusBar = "posttest is working. A large pathway can take a minute."
    book.SaveCopyAs copyPath
    If Err.Number = 0 Then WithCopyOf = python.CallButtonUdf(udfName, Array(copyPath, target))
    If Err.Number <> 0 Then failure = Err.Description
    Application.StatusBar = False
    python.CallButtonUdf "discard", Array(copyPath)
    On Error GoTo 0
    If Len(failure) > 0 Then Err.Raise PYTHON_FAILED, , failure
End Function
