' The callbacks that ribbon.xml names. Their names start with Posttest because all add-ins share them.
Option Explicit

Public Sub PosttestOpenWorkbook(ByVal button As IRibbonControl)
    Dim templatePath As String
    On Error GoTo Failed
    python.AllowStartNow
    templatePath = python.CallButtonUdf("template", Array(button.Tag))
    RepairIfNeeded Application.Workbooks.Add(templatePath)
    Exit Sub
Failed:
    Tell Err.Description, vbExclamation
End Sub

Public Sub PosttestNextPatient(ByVal button As IRibbonControl)
    On Error GoTo Failed
    python.AllowStartNow
    If IsWorkbookOpen() Then Tell StartNextPatient(Application.ActiveWorkbook), vbExclamation
    Exit Sub
Failed:
    Tell Err.Description, vbExclamation
End Sub

Public Sub PosttestPublish(ByVal button As IRibbonControl)
    On Error GoTo Failed
    python.AllowStartNow
    If IsWorkbookOpen() Then Tell PublishPathway(Application.ActiveWorkbook), vbInformation
    Exit Sub
Failed:
    Tell Err.Description, vbExclamation
End Sub

Public Sub PosttestExplain(ByVal button As IRibbonControl)
    On Error GoTo Failed
    python.AllowStartNow
    If TypeName(Application.ActiveSheet) = "Worksheet" Then
        Tell WhyError(Application.ActiveCell), vbInformation
    Else
        Tell "Select a cell that shows an error first. In Protected View, press Enable Editing.", vbInformation
    End If
    Exit Sub
Failed:
    Tell Err.Description, vbExclamation
End Sub

Public Sub PosttestRepair(ByVal button As IRibbonControl)
    On Error GoTo Failed
    python.AllowStartNow
    If IsWorkbookOpen() Then Tell RepairAll(Application.ActiveWorkbook), vbInformation
    Exit Sub
Failed:
    Tell Err.Description, vbExclamation
End Sub

Private Function IsWorkbookOpen() As Boolean
    IsWorkbookOpen = Not (Application.ActiveWorkbook Is Nothing)
    If Not IsWorkbookOpen Then Tell "Open a workbook first. In Protected View, press Enable Editing.", vbInformation
End Function

Private Sub Tell(ByVal message As String, ByVal icon As Long)
    If Len(message) > 0 Then MsgBox message, icon, "posttest"
End Sub
