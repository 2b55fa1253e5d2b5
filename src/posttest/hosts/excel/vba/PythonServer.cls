' The one Python process behind all workbooks, reached through xlwings' DLL and COM server.
' What is run is fixed here when the add-in is built: nothing is read from a workbook or from its folder.
' This is a class because a cell or a shape can call into a standard module by name, even one marked Private.
Option Explicit

#If Win64 Then
    Private Const DLL_NAME As String = {{dll_64}}
    Private Declare PtrSafe Function XlwingsServer Lib {{dll_64}} Alias "XLPyDLLActivateAuto" _
        (ByRef reply As Variant, ByVal commandLine As String, ByVal action As Long) As Long
#Else
    Private Const DLL_NAME As String = {{dll_32}}
    Private Declare PtrSafe Function XlwingsServer Lib {{dll_32}} Alias "XLPyDLLActivateAuto" _
        (ByRef reply As Variant, ByVal commandLine As String, ByVal action As Long) As Long
#End If
Private Declare PtrSafe Function LoadDll Lib "kernel32" Alias "LoadLibraryW" (ByVal widePath As LongPtr) As LongPtr
Private Declare PtrSafe Function GetWorkingFolder Lib "kernel32" Alias "GetCurrentDirectoryW" _
    (ByVal capacity As Long, ByVal widePath As LongPtr) As Long
Private Declare PtrSafe Function SetWorkingFolder Lib "kernel32" Alias "SetCurrentDirectoryW" _
    (ByVal widePath As LongPtr) As Long

Private Const BASE_COMMAND As String = {{command}}
Private Const FORMULA_MODULE As String = "posttest.udfs"
Private Const BUTTON_MODULE As String = "posttest.ribbon"
Private Const START_ACTION As Long = 1
Private Const STOP_ACTION As Long = -1
Private Const LONGEST_PATH As Long = 32767
Private Const SECONDS_BETWEEN_FAILED_STARTS As Long = 30

Private server As Object
Private serverCommand As String
Private startCount As Long
Private lastFailure As String
Private nextStart As Date

Public Function CallFormulaUdf(ByVal udfName As String, ByRef udfArguments As Variant) As Variant
    CallFormulaUdf = CallPython(FORMULA_MODULE, udfName, udfArguments)
End Function

Public Function CallButtonUdf(ByVal udfName As String, ByRef udfArguments As Variant) As Variant
    CallButtonUdf = CallPython(BUTTON_MODULE, udfName, udfArguments)
End Function

Public Sub AllowStartNow()
    nextStart = 0
End Sub

' If Python has died, the call is made once more in a new one.
Private Function CallPython(ByVal moduleName As String, ByVal udfName As String, _
        ByRef udfArguments As Variant) As Variant
    Dim attempt As Long, failure As String
    For attempt = 1 To 2
        If server Is Nothing Then StartServer
        On Error Resume Next
        ' The inner brackets pass by value: COM would carry references there and back again.
        CallPython = server.CallUDF((moduleName), (udfName), (udfArguments))
        If Err.Number = 0 Then Exit Function
        failure = Err.Description
        On Error GoTo 0
        If IsAnswering() Then RaiseFailure failure
        StopServer
    Next attempt
    GiveUpForNow failure
End Function

Private Function IsAnswering() As Boolean
    On Error GoTo Dead
    server.Module FORMULA_MODULE
    IsAnswering = True
Dead:
End Function

Private Sub StartServer()
    Dim failure As String
    If Now < nextStart Then RaiseFailure lastFailure
    failure = TryToStart()
    If Len(failure) > 0 Then GiveUpForNow failure
End Sub

' The next cells fail at once, rather than each waiting for a start of its own.
Private Sub GiveUpForNow(ByVal failure As String)
    lastFailure = failure
    nextStart = DateAdd("s", SECONDS_BETWEEN_FAILED_STARTS, Now)
    RaiseFailure failure
End Sub

' Returns why Python did not start, or "".
Private Function TryToStart() As String
    Dim dllPath As String
    ' Loaded by its full path first, so that the Declare's bare name is not searched for.
    dllPath = DllFolder() & "\" & DLL_NAME
    If LoadDll(StrPtr(dllPath)) = 0 Then
        TryToStart = "Windows could not load " & dllPath
        Exit Function
    End If
    ' The DLL keeps one COM class for each command, and a killed Python can leave its class registered but dead.
    startCount = startCount + 1
    serverCommand = BASE_COMMAND & " " & startCount & " " & CLng(Timer)
    On Error GoTo Failed
    Set server = LaunchedServer()
    server.Module FORMULA_MODULE
    Exit Function
Failed:
    TryToStart = "It did not start: " & Err.Description
    StopServer
End Function

' The DLL takes its command in the ANSI code page, which cannot spell every folder. So the command names no folder,
' and is given from Python's own. That also keeps Python out of the workbook's folder.
Private Function LaunchedServer() As Object
    Dim excelsFolder As String, pythonsFolder As String, reply As Variant, outcome As Long
    excelsFolder = String$(LONGEST_PATH, vbNullChar)
    GetWorkingFolder LONGEST_PATH, StrPtr(excelsFolder)
    pythonsFolder = PythonFolder()
    If SetWorkingFolder(StrPtr(pythonsFolder)) = 0 Then Err.Raise PYTHON_FAILED, , "There is no " & pythonsFolder
    outcome = XlwingsServer(reply, serverCommand, START_ACTION)
    SetWorkingFolder StrPtr(excelsFolder)
    If outcome <> 0 Then Err.Raise PYTHON_FAILED, , CStr(reply)
    Set LaunchedServer = reply
End Function

Private Sub StopServer()
    Dim reply As Variant
    Set server = Nothing
    XlwingsServer reply, serverCommand, STOP_ACTION
End Sub

Private Sub RaiseFailure(ByVal detail As String)
    Err.Raise PYTHON_FAILED, , "posttest could not use its Python. Open a Command Prompt and run: posttest doctor" _
        & vbLf & vbLf & Left$(detail, 400)
End Sub

Private Function PythonFolder() As String
    PythonFolder = {{python_folder}}
End Function

Private Function DllFolder() As String
    DllFolder = {{dll_folder}}
End Function
