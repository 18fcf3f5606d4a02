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
   <line>1</line>
   <line>----------</line>
   <line>The town library will stay open.</line>
   <line>The town library will stay open until nine.</line>
   <line>The town library will stay open on weekdays.</line>
   <line>The longer hours begin in March.</line>
  </text>
  <scu uid="1" label="The town library will stay open.">
   <contributor label="The town library will stay open.">
    <part label="The town library will stay open." start="24" end="56"/>
   </contributor>
  </scu>
  <scu uid="2" label="The town library will stay open until nine.">
   <contributor label="The town library will stay open until nine.">
    <part label="The town library will stay open until nine." start="57" end="100"/>
   </contributor>
  </scu>
  <scu uid="3" label="The town library will stay open on weekdays.">
   <contributor label="The town library will stay open on weekdays.">
    <part label="The town library will stay open on weekdays." start="101" end="145"/>
   </contributor>
  </scu>
  <scu uid="4" label="The longer hours begin in March.">
   <contributor label="The longer hours begin in March.">
    <part label="The longer hours begin in March." start="146" end="178"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>From March, the town library stays open until nine on weekdays.</line>
  </text>
  <peerscu uid="1" label="(1) The town library will stay open.">
   <contributor label="From March, the town library stays open until nine on weekdays.">
    <part label="From March, the town library stays open until nine on weekdays." start="0" end="63"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(1) The town library will stay open until nine.">
   <contributor label="From March, the town library stays open until nine on weekdays.">
    <part label="From March, the town library stays open until nine on weekdays." start="0" end="63"/>
   </contributor>
  </peerscu>
  <peerscu uid="3" label="(1) The town library will stay open on weekdays.">
   <contributor label="From March, the town library stays open until nine on weekdays.">
    <part label="From March, the town library stays open until nine on weekdays." start="0" end="63"/>
   </contributor>
  </peerscu>
  <peerscu uid="4" label="(1) The longer hours begin in March."/>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
