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
   <line>The library will stay open until nine. The change begins in March. Students asked for it.</line>
   <line>----------</line>
   <line>B</line>
   <line>----------</line>
   <line>From March the library closes at nine, on weekdays only.</line>
   <line>----------</line>
   <line>C</line>
   <line>----------</line>
   <line>After a petition by students, the library stays open until nine. Two posts will be created.</line>
  </text>
  <scu uid="1" label="The library stays open until nine">
   <contributor label="The library will stay open until nine">
    <part label="The library will stay open until nine" start="24" end="61"/>
   </contributor>
   <contributor label="the library closes at nine">
    <part label="the library closes at nine" start="149" end="175"/>
   </contributor>
   <contributor label="the library stays open until nine">
    <part label="the library stays open until nine" start="249" end="282"/>
   </contributor>
  </scu>
  <scu uid="2" label="The change begins in March">
   <contributor label="The change begins in March">
    <part label="The change begins in March" start="63" end="89"/>
   </contributor>
   <contributor label="From March">
    <part label="From March" start="138" end="148"/>
   </contributor>
  </scu>
  <scu uid="3" label="Students asked for it">
   <contributor label="Students asked for it">
    <part label="Students asked for it" start="91" end="112"/>
   </contributor>
   <contributor label="After a petition by students">
    <part label="After a petition by students" start="219" end="247"/>
   </contributor>
  </scu>
  <scu uid="4" label="It applies on weekdays">
   <contributor label="on weekdays only">
    <part label="on weekdays only" start="177" end="193"/>
   </contributor>
  </scu>
  <scu uid="5" label="Two posts will be created">
   <contributor label="Two posts will be created">
    <part label="Two posts will be created" start="284" end="309"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>The library has a new roof and will hire two people.</line>
  </text>
  <peerscu uid="1" label="(3) The library stays open until nine"/>
  <peerscu uid="2" label="(2) The change begins in March"/>
  <peerscu uid="3" label="(2) Students asked for it"/>
  <peerscu uid="4" label="(1) It applies on weekdays"/>
  <peerscu uid="5" label="(1) Two posts will be created">
   <contributor label="will hire two people">
    <part label="will hire two people" start="31" end="51"/>
   </contributor>
  </peerscu>
  <peerscu uid="0" label="All non-matching SCUs go here">
   <contributor label="The library has a new roof">
    <part label="The library has a new roof" start="0" end="26"/>
   </contributor>
  </peerscu>
 </annotation>
</peerAnnotation>
