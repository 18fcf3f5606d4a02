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
   <line>Wild geese have returned to the marsh two weeks early.</line>
   <line>Wardens link the change.</line>
   <line>Wardens link the change to a mild winter.</line>
  </text>
  <scu uid="1" label="Wild geese have returned to the marsh two weeks early.">
   <contributor label="Wild geese have returned to the marsh two weeks early.">
    <part label="Wild geese have returned to the marsh two weeks early." start="24" end="78"/>
   </contributor>
  </scu>
  <scu uid="2" label="Wardens link the change.">
   <contributor label="Wardens link the change.">
    <part label="Wardens link the change." start="79" end="103"/>
   </contributor>
  </scu>
  <scu uid="3" label="Wardens link the change to a mild winter.">
   <contributor label="Wardens link the change to a mild winter.">
    <part label="Wardens link the change to a mild winter." start="104" end="145"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>After a mild winter, the wild geese returned to the marsh two weeks early.</line>
  </text>
  <peerscu uid="1" label="(1) Wild geese have returned to the marsh two weeks early.">
   <contributor label="After a mild winter, the wild geese returned to the marsh two weeks early.">
    <part label="After a mild winter, the wild geese returned to the marsh two weeks early." start="0" end="74"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(1) Wardens link the change."/>
  <peerscu uid="3" label="(1) Wardens link the change to a mild winter.">
   <contributor label="After a mild winter, the wild geese returned to the marsh two weeks early.">
    <part label="After a mild winter, the wild geese returned to the marsh two weeks early." start="0" end="74"/>
   </contributor>
  </peerscu>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
