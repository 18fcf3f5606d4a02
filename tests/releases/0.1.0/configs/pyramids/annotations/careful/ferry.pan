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
   <line>Fog cancelled the morning ferry. Passengers sailed at noon. Tickets will be refunded.</line>
   <line>----------</line>
   <line>B</line>
   <line>----------</line>
   <line>The early ferry did not sail because of fog. Travellers waited in the harbour hall and left at midday.</line>
   <line>----------</line>
   <line>C</line>
   <line>----------</line>
   <line>The morning ferry was cancelled in thick fog. The noon boat was full.</line>
  </text>
  <scu uid="1" label="The morning ferry was cancelled">
   <contributor label="cancelled the morning ferry">
    <part label="cancelled the morning ferry" start="28" end="55"/>
   </contributor>
   <contributor label="The early ferry did not sail">
    <part label="The early ferry did not sail" start="134" end="162"/>
   </contributor>
   <contributor label="The morning ferry was cancelled">
    <part label="The morning ferry was cancelled" start="261" end="292"/>
   </contributor>
  </scu>
  <scu uid="2" label="The cause was fog">
   <contributor label="Fog">
    <part label="Fog" start="24" end="27"/>
   </contributor>
   <contributor label="because of fog">
    <part label="because of fog" start="163" end="177"/>
   </contributor>
   <contributor label="in thick fog">
    <part label="in thick fog" start="293" end="305"/>
   </contributor>
  </scu>
  <scu uid="3" label="Passengers sailed at noon">
   <contributor label="Passengers sailed at noon">
    <part label="Passengers sailed at noon" start="57" end="82"/>
   </contributor>
   <contributor label="Travellers...left at midday">
    <part label="Travellers" start="179" end="189"/>
    <part label="left at midday" start="221" end="235"/>
   </contributor>
  </scu>
  <scu uid="4" label="Tickets will be refunded">
   <contributor label="Tickets will be refunded">
    <part label="Tickets will be refunded" start="84" end="108"/>
   </contributor>
  </scu>
  <scu uid="5" label="Passengers waited in the harbour hall">
   <contributor label="waited in the harbour hall">
    <part label="waited in the harbour hall" start="190" end="216"/>
   </contributor>
  </scu>
  <scu uid="6" label="The noon boat was full">
   <contributor label="The noon boat was full">
    <part label="The noon boat was full" start="307" end="329"/>
   </contributor>
  </scu>
 </pyramid>
 <annotation>
  <text>
   <line>Fog stopped the morning ferry, and tickets will be refunded.</line>
  </text>
  <peerscu uid="1" label="(3) The morning ferry was cancelled">
   <contributor label="stopped the morning ferry">
    <part label="stopped the morning ferry" start="4" end="29"/>
   </contributor>
  </peerscu>
  <peerscu uid="2" label="(3) The cause was fog">
   <contributor label="Fog">
    <part label="Fog" start="0" end="3"/>
   </contributor>
  </peerscu>
  <peerscu uid="3" label="(2) Passengers sailed at noon"/>
  <peerscu uid="4" label="(1) Tickets will be refunded">
   <contributor label="tickets will be refunded">
    <part label="tickets will be refunded" start="35" end="59"/>
   </contributor>
  </peerscu>
  <peerscu uid="5" label="(1) Passengers waited in the harbour hall"/>
  <peerscu uid="6" label="(1) The noon boat was full"/>
  <peerscu uid="0" label="All non-matching SCUs go here"/>
 </annotation>
</peerAnnotation>
