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
   <line>Volunteers planted four hundred oak trees.</line>
   <line>Volunteers planted four hundred oak trees along the river.</line>
   <line>The trees should protect the bank.</line>
   <line>The trees should protect the bank from floods.</line>
  </text>
  <scu uid="1" label="Volunteers planted four hundred oak trees.">
   <contributor label="Volunteers planted four hundred oak trees.">
    <part label="Volunteers planted four hundred oak trees." start="24" end="66"/>
   </contributor>
  </scu>
  <scu uid="2" label="Volunteers planted four hundred oak trees along the river.">
   <contributor label="Volunteers planted four hundred oak trees along the river.">
    <part label="Volunteers planted four hundred oak trees along the river." start="67" end="125"/>
   </contributor>
  </scu>
  <scu uid="3" label="The trees should protect the bank.">
   <contributor label="The trees should protect the bank.">
    <part label="The trees should protect the bank." start="126" end="160"/>
   </contributor>
  </scu>
  <scu uid="4" label="The trees should protect the bank from floods.">
   <contributor label="The trees should protect the bank from floods.">
    <part label="The trees should protect the bank from floods." start="161" end="207"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>Four hundred oaks were planted by volunteers to protect the river bank from flooding.</line>
  </text>
  <peerscu uid="1" label="(1) Volunteers planted four hundred oak trees.">
   <contributor label="Four hundred oaks were planted by volunteers to protect the river bank from flooding.">
    <part label="Four hundred oaks were planted by volunteers to protect the river bank from flooding." start="0" end="85"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(1) Volunteers planted four hundred oak trees along the river.">
   <contributor label="Four hundred oaks were planted by volunteers to protect the river bank from flooding.">
    <part label="Four hundred oaks were planted by volunteers to protect the river bank from flooding." start="0" end="85"/>
   </contributor>
  </peerscu>
  <peerscu uid="3" label="(1) The trees should protect the bank.">
   <contributor label="Four hundred oaks were planted by volunteers to protect the river bank from flooding.">
    <part label="Four hundred oaks were planted by volunteers to protect the river bank from flooding." start="0" end="85"/>
   </contributor>
  </peerscu>
  <peerscu uid="4" label="(1) The trees should protect the bank from floods.">
   <contributor label="Four hundred oaks were planted by volunteers to protect the river bank from flooding.">
    <part label="Four hundred oaks were planted by volunteers to protect the river bank from flooding." start="0" end="85"/>
   </contributor>
  </peerscu>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
