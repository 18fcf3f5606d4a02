<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE peerAnnotation [
 <!ELEMENT peerAnnotation (pyramid,annotation)>
 <!ELEMENT annotation (text,peerscu+)>
 <!ELEMENT peerscu (contributor)*>
 <!ATTLIST peerscu uid CDATA #REQUIRED label CDATA #REQUIRED comment CDATA #IMPLIED>
 <!ELEMENT pyramid (startDocumentRegEx?,text,scu*)>
 <!ELEMENT startDocumentRegEx (#PCDATA)>
 <!ELEMENT text (line*)>
 <!ELEMENT line (#PCDATA)>
 <!ELEMENT scu (contributor)+>
 <!ATTLIST scu uid CDATA #REQUIRED label CDATA #REQUIRED comment CDATA #IMPLIED>
 <!ELEMENT contributor (part)+>
 <!ATTLIST contributor label CDATA #REQUIRED comment CDATA #IMPLIED>
 <!ELEMENT part EMPTY>
 <!ATTLIST part label CDATA #REQUIRED start CDATA #REQUIRED end CDATA #REQUIRED>
]>
<peerAnnotation>
 <pyramid>
  <startDocumentRegEx>----------\n[^\n]*\n----------\n</startDocumentRegEx>
  <text>
   <line>----------</line>
   <line>A</line>
   <line>----------</line>
   <line>Volunteers planted four hundred oaks along the river. The trees should hold back floods.</line>
   <line>----------</line>
   <line>B</line>
   <line>----------</line>
   <line>To protect the bank from floods, volunteers planted oaks by the river.</line>
   <line>----------</line>
   <line>C</line>
   <line>----------</line>
   <line>Volunteers planted trees on Sunday. A nursery gave the four hundred saplings.</line>
  </text>
  <scu uid="1" label="Volunteers planted trees">
   <contributor label="Volunteers planted...oaks">
    <part label="Volunteers planted" start="24" end="42"/>
    <part label="oaks" start="56" end="60"/>
   </contributor>
   <contributor label="volunteers planted oaks">
    <part label="volunteers planted oaks" start="170" end="193"/>
   </contributor>
   <contributor label="Volunteers planted trees">
    <part label="Volunteers planted trees" start="232" end="256"/>
   </contributor>
  </scu>
  <scu uid="2" label="There were four hundred trees">
   <contributor label="four hundred">
    <part label="four hundred" start="43" end="55"/>
   </contributor>
   <contributor label="the four hundred saplings">
    <part label="the four hundred saplings" start="283" end="308"/>
   </contributor>
  </scu>
  <scu uid="3" label="The trees stand by the river">
   <contributor label="along the river">
    <part label="along the river" start="61" end="76"/>
   </contributor>
   <contributor label="by the river">
    <part label="by the river" start="194" end="206"/>
   </contributor>
  </scu>
  <scu uid="4" label="The trees protect from floods">
   <contributor label="The trees should hold back floods">
    <part label="The trees should hold back floods" start="78" end="111"/>
   </contributor>
   <contributor label="To protect the bank from floods">
    <part label="To protect the bank from floods" start="137" end="168"/>
   </contributor>
  </scu>
  <scu uid="5" label="It was on Sunday">
   <contributor label="on Sunday">
    <part label="on Sunday" start="257" end="266"/>
   </contributor>
  </scu>
  <scu uid="6" label="A nursery gave the trees">
   <contributor label="A nursery gave">
    <part label="A nursery gave" start="268" end="282"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>Volunteers planted four hundred oaks to stop floods.</line>
  </text>
  <peerscu uid="1" label="(3) Volunteers planted trees">
   <contributor label="Volunteers planted...oaks">
    <part label="Volunteers planted" start="0" end="18"/>
    <part label="oaks" start="32" end="36"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(2) There were four hundred trees">
   <contributor label="four hundred">
    <part label="four hundred" start="19" end="31"/>
   </contributor>
  </peerscu>
  <peerscu uid="3" label="(2) The trees stand by the river"/>
  <peerscu uid="4" label="(2) The trees protect from floods">
   <contributor label="to stop floods">
    <part label="to stop floods" start="37" end="51"/>
   </contributor>
  </peerscu>
  <peerscu uid="5" label="(1) It was on Sunday"/>
  <peerscu uid="6" label="(1) A nursery gave the trees"/>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
