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
   <line>A water main burst.</line>
   <line>A water main burst under Mill Street on Tuesday.</line>
   <line>Thirty homes had no water.</line>
   <line>Thirty homes had no water until the evening.</line>
  </text>
  <scu uid="1" label="A water main burst.">
   <contributor label="A water main burst.">
    <part label="A water main burst." start="24" end="43"/>
   </contributor>
  </scu>
  <scu uid="2" label="A water main burst under Mill Street on Tuesday.">
   <contributor label="A water main burst under Mill Street on Tuesday.">
    <part label="A water main burst under Mill Street on Tuesday." start="44" end="92"/>
   </contributor>
  </scu>
  <scu uid="3" label="Thirty homes had no water.">
   <contributor label="Thirty homes had no water.">
    <part label="Thirty homes had no water." start="93" end="119"/>
   </contributor>
  </scu>
  <scu uid="4" label="Thirty homes had no water until the evening.">
   <contributor label="Thirty homes had no water until the evening.">
    <part label="Thirty homes had no water until the evening." start="120" end="164"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>Thirty homes lost their water on Tuesday.</line>
   <line>A main had burst under Mill Street.</line>
  </text>
  <peerscu uid="1" label="(1) A water main burst.">
   <contributor label="A main had burst under Mill Street.">
    <part label="A main had burst under Mill Street." start="42" end="77"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(1) A water main burst under Mill Street on Tuesday.">
   <contributor label="A main had burst under Mill Street.">
    <part label="A main had burst under Mill Street." start="42" end="77"/>
   </contributor>
  </peerscu>
  <peerscu uid="3" label="(1) Thirty homes had no water.">
   <contributor label="Thirty homes lost their water on Tuesday.">
    <part label="Thirty homes lost their water on Tuesday." start="0" end="41"/>
   </contributor>
  </peerscu>
  <peerscu uid="4" label="(1) Thirty homes had no water until the evening."/>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
