<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<customUI xmlns="http://schemas.microsoft.com/office/2009/07/customui">
  <ribbon>
    <tabs>
      <tab id="posttestTab" label="posttest">
        <group id="posttestPatient" label="Patient">
          <button id="posttestNewPatient" label="New patient" size="large" imageMso="FileNew"
                  onAction="PosttestOpenWorkbook" tag="Patient"
                  supertip="Start an empty patient workbook: a pathway, a patient and a report to print."/>
          <button id="posttestNextPatient" label="Next patient" size="large" imageMso="NewContact"
                  onAction="PosttestNextPatient"
                  supertip="Start a new workbook with this one's pathway, and nothing of its patient."/>
          <button id="posttestPublish" label="Publish" size="large" imageMso="WebPagePreview"
                  onAction="PosttestPublish"
                  supertip="Save this pathway as a web page or a workbook that colleagues can use with no add-in. Nothing of the patient goes into it."/>
        </group>
        <group id="posttestFormulas" label="Formulas">
          <button id="posttestExplain" label="Explain this error" size="large" imageMso="ErrorChecking"
                  onAction="PosttestExplain"
                  supertip="Say in words why the selected cell shows an error, and what to change."/>
          <button id="posttestRepair" label="Repair formulas" size="large" imageMso="RefreshAll"
                  onAction="PosttestRepair"
                  supertip="Enter this workbook's posttest formulas again. Use it when they show #NAME? or a path on another PC."/>
        </group>
        <group id="posttestSupport" label="Support">
          <button id="posttestSelfTest" label="Self-test" size="large" imageMso="AcceptInvitation"
                  onAction="PosttestOpenWorkbook" tag="Self-test"
                  supertip="Check every formula against known answers in this copy of Excel."/>
          <button id="posttestHelp" label="Help" size="large" imageMso="Help"
                  onAction="PosttestOpenWorkbook" tag="Help"
                  supertip="List the formulas with their arguments and an example of each."/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>
