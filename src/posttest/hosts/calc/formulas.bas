' posttest's cell formulas. "posttest install" writes this module and "posttest uninstall" removes it.
' With VBA support, Calc hands over a reference itself, not its values.
Option VBASupport 1
Option Explicit

Global PosttestBridge As Object

' An uncaught error would empty the cell and hang Calc at exit. Basic cannot make an error value, hence the text.
Private Function PosttestCall(formulaName As String, cells As Variant) As Variant
    Const WITH_AN_ERROR = 4
    Dim i As Long
    On Error GoTo Failed
    ' Or Calc repaints in mid-call, and the cells that wait for this one keep a circular-reference error.
    EnableReschedule False
    If PosttestBridge Is Nothing Then
        If PosttestPythonWouldCrash() Then
            PosttestCall = "#ERROR: close LibreOffice and start it from the menu, or with /usr/bin first on PATH. " _
                & "It was started with another Python first, which breaks its own."
            Exit Function
        End If
        Set PosttestBridge = PosttestLoadBridge()
    End If
    ' Asking for a range's errors has Calc work out its formulas now. They may call us, and the bridge takes one call.
    For i = 0 To UBound(cells)
        If IsObject(cells(i)) Then
            Set cells(i) = cells(i).getCellRange()
            cells(i).queryFormulaCells(WITH_AN_ERROR)
        End If
    Next
    PosttestCall = PosttestGrid(PosttestBridge.callFunction(formulaName, cells))
    Exit Function
Failed:
    PosttestCall = "#ERROR: the posttest add-in cannot start. Run: posttest doctor"
End Function

' Debian's LibreOffice takes its Python's library from the first python3 on PATH. If that is a virtual environment,
' or another build of the same version, the module uno is not found and LibreOffice aborts.
Private Function PosttestPythonWouldCrash() As Boolean
    Const UNO_FOLDER = "/usr/lib/python3/dist-packages"
    Dim folder As Variant, minor As Long, library As String
    If Not FileExists(UNO_FOLDER & "/uno.py") Or FileExists(PosttestFolder("$(prog)") & "/uno.py") Then Exit Function
    If InStr(Environ("PYTHONPATH"), UNO_FOLDER) > 0 Then Exit Function
    For Each folder In Split(Environ("PATH"), ":")
        If folder = "/usr/bin" Or folder = "/bin" Then Exit Function
        If FileExists(folder & "/python3") Then
            PosttestPythonWouldCrash = FileExists(folder & "/../pyvenv.cfg")
            For minor = 8 To 30
                library = "/lib/python3." & minor & "/os.py"
                If FileExists("/usr" & library) And FileExists(folder & "/.." & library) Then PosttestPythonWouldCrash = True
            Next
            Exit Function
        End If
    Next
End Function

Private Function PosttestFolder(variable As String) As String
    PosttestFolder = CreateUnoService("com.sun.star.util.PathSubstitution").getSubstituteVariableValue(variable)
End Function

Private Function PosttestLoadBridge() As Object
    Dim location As String, factory As Object
    location = "vnd.openoffice.pymodule:" & PosttestFolder("$(user)") & "/posttest/posttest_bridge.service"
    Set factory = CreateUnoService("com.sun.star.loader.Python").activate("posttest.Bridge", "", location, Nothing)
    Set PosttestLoadBridge = factory.createInstanceWithContext(GetDefaultContext())
End Function

' The reply is the result's width, then its values row by row.
Private Function PosttestGrid(reply As Variant) As Variant
    Dim width As Long, height As Long, row As Long, column As Long
    If UBound(reply) = 1 Then
        PosttestGrid = reply(1)
        Exit Function
    End If
    width = reply(0)
    height = UBound(reply) \ width
    Dim grid(height - 1, width - 1) As Variant
    If width = 1 Then
        ' The patient workbook's thousands of cells come at every change, and Basic's arithmetic is slow.
        For row = 1 To height
            grid(row - 1, 0) = reply(row)
        Next
    Else
        For column = 0 To width - 1
            For row = 0 To height - 1
                grid(row, column) = reply(1 + row * width + column)
            Next
        Next
    End If
    PosttestGrid = grid
End Function
