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
   <line>The school choir won the regional contest.</line>
   <line>The school choir won the regional contest for the third year.</line>
   <line>It will sing at the national final.</line>
   <line>It will sing at the national final in June.</line>
  </text>
  <scu uid="1" label="The school choir won the regional contest.">
   <contributor label="The school choir won the regional contest.">
    <part label="The school choir won the regional contest." start="24" end="66"/>
   </contributor>
  </scu>
  <scu uid="2" label="The school choir won the regional contest for the third year.">
   <contributor label="The school choir won the regional contest for the third year.">
    <part label="The school choir won the regional contest for the third year." start="67" end="128"/>
   </contributor>
  </scu>
  <scu uid="3" label="It will sing at the national final.">
   <contributor label="It will sing at the national final.">
    <part label="It will sing at the national final." start="129" end="164"/>
   </contributor>
  </scu>
  <scu uid="4" label="It will sing at the national final in June.">
   <contributor label="It will sing at the national final in June.">
    <part label="It will sing at the national final in June." start="165" end="208"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>The school choir has won its third regional contest and goes to the national final in June.</line>
  </text>
  <peerscu uid="1" label="(1) The school choir won the regional contest.">
   <contributor label="The school choir has won its third regional contest and goes to the national final in June.">
    <part label="The school choir has won its third regional contest and goes to the national final in June." start="0" end="91"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(1) The school choir won the regional contest for the third year.">
   <contributor label="The school choir has won its third regional contest and goes to the national final in June.">
    <part label="The school choir has won its third regional contest and goes to the national final in June." start="0" end="91"/>
   </contributor>
  </peerscu>
  <peerscu uid="3" label="(1) It will sing at the national final.">
   <contributor label="The school choir has won its third regional contest and goes to the national final in June.">
    <part label="The school choir has won its third regional contest and goes to the national final in June." start="0" end="91"/>
   </contributor>
  </peerscu>
  <peerscu uid="4" label="(1) It will sing at the national final in June.">
   <contributor label="The school choir has won its third regional contest and goes to the national final in June.">
    <part label="The school choir has won its third regional contest and goes to the national final in June." start="0" end="91"/>
   </contributor>
  </peerscu>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
