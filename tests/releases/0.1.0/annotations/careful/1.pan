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
   <line>The morning ferry.</line>
   <line>The morning ferry to the island was cancelled because of fog.</line>
   <line>Passengers were moved to the noon sailing.</line>
  </text>
  <scu uid="1" label="The morning ferry.">
   <contributor label="The morning ferry.">
    <part label="The morning ferry." start="24" end="42"/>
   </contributor>
  </scu>
  <scu uid="2" label="The morning ferry to the island was cancelled because of fog.">
   <contributor label="The morning ferry to the island was cancelled because of fog.">
    <part label="The morning ferry to the island was cancelled because of fog." start="43" end="104"/>
   </contributor>
  </scu>
  <scu uid="3" label="Passengers were moved to the noon sailing.">
   <contributor label="Passengers were moved to the noon sailing.">
    <part label="Passengers were moved to the noon sailing." start="105" end="147"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>Fog cancelled the morning ferry to the island.</line>
   <line>Its passengers sailed at noon instead.</line>
  </text>
  <peerscu uid="1" label="(1) The morning ferry.">
   <contributor label="Fog cancelled the morning ferry to the island.">
    <part label="Fog cancelled the morning ferry to the island." start="0" end="46"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(1) The morning ferry to the island was cancelled because of fog.">
   <contributor label="Fog cancelled the morning ferry to the island.">
    <part label="Fog cancelled the morning ferry to the island." start="0" end="46"/>
   </contributor>
  </peerscu>
  <peerscu uid="3" label="(1) Passengers were moved to the noon sailing.">
   <contributor label="Its passengers sailed at noon instead.">
    <part label="Its passengers sailed at noon instead." start="47" end="85"/>
   </contributor>
  </peerscu>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
