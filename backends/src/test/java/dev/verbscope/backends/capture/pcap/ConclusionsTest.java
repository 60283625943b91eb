package dev.verbscope.backends.capture.pcap;

import static dev.verbscope.backends.capture.pcap.Wiretap.MTU;
import static dev.verbscope.model.wire.Operation.READ_RESPONSE_FIRST;
import static dev.verbscope.model.wire.Operation.READ_RESPONSE_LAST;
import static dev.verbscope.model.wire.Operation.READ_RESPONSE_MIDDLE;
import static dev.verbscope.model.wire.Operation.READ_RESPONSE_ONLY;
import static dev.verbscope.model.wire.Operation.SEND_FIRST;
import static dev.verbscope.model.wire.Operation.SEND_LAST;
import static dev.verbscope.model.wire.Operation.SEND_MIDDLE;
import static dev.verbscope.model.wire.Operation.WRITE_LAST;
import static dev.verbscope.model.wire.Operation.WRITE_ONLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Service;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Small exchanges, each with all that a capture of it can show. */
class ConclusionsTest {
    /** A connection that has had one request answered. */
    private static Wiretap running() {
        return new Wiretap().sends(9).ack(9);
    }

    private static Wiretap counting(Wiretap tap) {
        return tap.with(_ -> tap.ipId = 1000);
    }

    private static void shows(Wiretap capture, String expected) {
        assertThat(capture.symptoms().entrySet().stream()
                        .map(each -> each.getKey() + (each.getValue() == 1 ? "" : "*" + each.getValue()))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void aGapThatIsAcknowledgedWasMissedByTheCapture() {
        shows(running().sends(10, 13).ack(13), "SKIPPED*2 MISSED*2");
        shows(running().sends(10).ack(11).sends(12).ack(12), "SKIPPED MISSED");
        shows(running().sends(10).ack(11), "MISSED");
    }

    @Test
    void anAckCapturedJustBeforeItsRequestIsNothing() {
        shows(running().ack(10).sends(10, 11).ack(11), "");
    }

    @Test
    void aGapThatIsSentAgainWasLostBeforeTheCapturePoint() {
        shows(
                running().sends(11, 12).nak(10).sends(10, 11, 12).ack(12),
                "RETRANSMITTED*2 SKIPPED LOST_BEFORE LOST_OR_LATE SEQUENCE_NAK");
        shows(
                running().sends(11).pause(70).sends(10, 11).ack(11),
                "RETRANSMITTED SKIPPED LOST_BEFORE LOST_OR_LATE TIMEOUT");
    }

    @Test
    void aPacketSeenAndYetAskedForWasLostAfterIt() {
        shows(running().sends(10, 11).nak(10).sends(10, 11).ack(11), "RETRANSMITTED*2 LOST_AFTER SEQUENCE_NAK");
    }

    @Test
    void aLatePacketIsReorderedAndNotLostWhereverTheNakFalls() {
        shows(running().sends(11, 10).ack(11), "SKIPPED REORDERED");
        shows(
                counting(new Wiretap())
                        .sends(11)
                        .with(tap -> tap.ipId -= 2)
                        .sends(10)
                        .ack(11),
                "REORDERED");
        String naked = "RETRANSMITTED*2 SKIPPED REORDERED SEQUENCE_NAK";
        shows(running().sends(11, 10).nak(10).sends(10, 11).ack(11), naked);
        Wiretap original = running().sends(11).nak(10).sends(10).ack(10).with(tap -> tap.now += 20_000);
        shows(original.sends(10, 11).ack(11), naked);
    }

    @Test
    void aCopyIsToldFromATimeoutByItsSpeed() {
        shows(running().sends(10, 10, 11).ack(11), "RETRANSMITTED DUPLICATE");
        shows(running().sends(10, 11, 10, 12).ack(12), "RETRANSMITTED DUPLICATE DUPLICATE_OR_RESENT");
        shows(running().sends(10).pause(70).sends(10).ack(10), "RETRANSMITTED TIMEOUT");
    }

    @Test
    void aTimeoutAfterAnAckMeansThatTheAckWasLost() {
        shows(running().sends(10).ack(10).pause(70).sends(10).ack(10), "RETRANSMITTED LOST_RESPONSE TIMEOUT");
        shows(
                running().sends(10, 11).nak(10).pause(70).sends(10, 11).ack(11),
                "RETRANSMITTED*2 LOST_AFTER TIMEOUT SEQUENCE_NAK");
    }

    @Test
    void aCorruptPacketExplainsTheNakForIt() {
        Wiretap capture = running().with(tap -> tap.corruptNext = true).sends(10, 11);
        shows(capture.nak(10).sends(10, 11).ack(11), "RETRANSMITTED*2 SEQUENCE_NAK BAD_ICRC");
    }

    @Test
    void aPeerThatNeverAnswersIsNamed() {
        shows(new Wiretap().sends(1).pause(70).sends(1).pause(70).sends(1), "RETRANSMITTED*2 TIMEOUT*2 UNANSWERED");
    }

    @Test
    void answersWithOtherPsnsMeanThatTheEndsDisagree() {
        shows(
                new Wiretap().sends(100).nak(95).sends(100).pause(70).sends(100),
                "RETRANSMITTED*2 TIMEOUT SEQUENCE_NAK PSN_MISMATCH");
        shows(
                new Wiretap().sends(105).nak(100).pause(70).sends(105),
                "RETRANSMITTED TIMEOUT SEQUENCE_NAK PSN_MISMATCH");
    }

    @Test
    void aCaptureMayBeginInTheMiddleOfAnything() {
        shows(
                new Wiretap()
                        .ack(7)
                        .fromA(SEND_MIDDLE, 9, MTU)
                        .fromA(SEND_LAST, 10, 1)
                        .ack(8)
                        .ack(10),
                "");
    }

    @Test
    void psnsWrap() {
        shows(new Wiretap().sends(0xff_fffe, 0xff_ffff, 0, 1).ack(1), "");
    }

    @Test
    void aReadTakesAPsnForEachResponseEvenBeforeTheMtuIsKnown() {
        Wiretap capture = running().read(10, 3000).read(13, 1).fromB(READ_RESPONSE_FIRST, 10, MTU);
        capture.fromB(READ_RESPONSE_MIDDLE, 11, MTU).fromB(READ_RESPONSE_LAST, 12, 952);
        shows(capture.fromB(READ_RESPONSE_ONLY, 13, 1).sends(14).ack(14), "");
    }

    @Test
    void aReadResponseIsLostIfItIsAskedForAgainAndMissedIfNot() {
        Wiretap lost =
                running().read(10, 3072).fromB(READ_RESPONSE_FIRST, 10, MTU).fromB(READ_RESPONSE_LAST, 12, MTU);
        lost.read(11, 2048).fromB(READ_RESPONSE_FIRST, 11, MTU).fromB(READ_RESPONSE_LAST, 12, MTU);
        shows(lost, "RESUMED_READ SKIPPED LOST_BEFORE LOST_OR_LATE");

        Wiretap missed = running().read(10, 3072).fromB(READ_RESPONSE_FIRST, 10, MTU);
        missed.fromB(READ_RESPONSE_LAST, 12, MTU).read(13, 8).fromB(READ_RESPONSE_ONLY, 13, 8);
        shows(missed, "SKIPPED");
        shows(missed.read(14, 8).fromB(READ_RESPONSE_ONLY, 14, 8), "SKIPPED MISSED");
    }

    @Test
    void opcodesAndLengthsMustFitTheirMessage() {
        shows(running().fromA(SEND_FIRST, 10, MTU).fromA(WRITE_LAST, 11, 8), "BAD_OPCODE_SEQUENCE");
        shows(running().fromA(SEND_MIDDLE, 10, MTU), "BAD_OPCODE_SEQUENCE");
        shows(running().fromA(SEND_FIRST, 10, MTU).fromA(SEND_MIDDLE, 11, 512), "BAD_LENGTH");
        shows(running().with(tap -> tap.headers.dmaLength = 9).fromA(WRITE_ONLY, 10, 8), "BAD_LENGTH");
        shows(running().fromA(SEND_FIRST, 10, MTU).fromB(SEND_FIRST, 70, 4096), "MTU_MISMATCH");
    }

    @Test
    void congestionIsCounted() {
        Wiretap capture =
                running().with(tap -> tap.headers.ecn = Headers.CONGESTED).sends(10, 11);
        shows(capture.with(tap -> tap.headers.ecn = 0).fromB(Operation.CNP, 0, 0), "CONGESTION_MARK*2 CNP");
    }

    @Test
    void aGapOnUcStaysUndecided() {
        shows(new Wiretap().with(tap -> tap.service = Service.UC).sends(1, 3), "SKIPPED");
    }

    @Test
    void anOldPsnOnUcIsACopyIfItComesAtOnceAndElseAReset() {
        Wiretap capture = new Wiretap().with(tap -> tap.service = Service.UC).sends(1, 2, 2);
        shows(capture.pause(1).sends(1, 2), "RETRANSMITTED DUPLICATE PSN_JUMP");
    }

    @Test
    void aQpThatStartsAnewIsNoGap() {
        shows(running().sends(5_000_000).ack(5_000_000), "PSN_JUMP");
    }

    @Test
    void aPsnThatReturnsOnAnotherKindOfRequestShowsAResetAndNoRetransmission() {
        Wiretap read = running().read(10, 2048).sends(12).fromB(READ_RESPONSE_FIRST, 10, MTU);
        shows(
                read.fromB(READ_RESPONSE_LAST, 11, MTU)
                        .ack(12)
                        .pause(70)
                        .sends(10, 11)
                        .ack(11),
                "PSN_JUMP");
        shows(
                running()
                        .sends(10, 11)
                        .ack(11)
                        .pause(70)
                        .fromA(SEND_FIRST, 9, MTU)
                        .fromA(SEND_LAST, 10, 1),
                "PSN_JUMP");
        shows(running().pause(70).read(9, 8).fromB(READ_RESPONSE_ONLY, 9, 8), "PSN_JUMP");
    }

    @Test
    void theSameRequestsAgainAreAResetIfTheResponderCountsThemAfresh() {
        shows(twoMessages().pause(70).sends(0, 1).counted(0, 1).counted(1, 2), "PSN_JUMP");
        shows(twoMessages().pause(70).sends(0, 1).counted(1, 2).counted(1, 2), "RETRANSMITTED*2 LOST_RESPONSE TIMEOUT");
    }

    @Test
    void aStepForwardsIsAResetIfTheResponderCountsAfresh() {
        shows(twoMessages().sends(5000).counted(5000, 1), "PSN_JUMP");
        shows(twoMessages().sends(5000).counted(5000, 5001), "SKIPPED*4998 MISSED*4998");
    }

    @Test
    void aResponderThatHadFailedAndAnswersAgainWasReset() {
        Wiretap failed = new Wiretap().sends(0).answer(0, Aeth.Nak.REMOTE_OPERATION.syndrome());
        shows(failed.pause(70).sends(0).counted(0, 1), "REMOTE_OPERATION_NAK PSN_JUMP");
    }

    @Test
    void theFirstPsnWithAnotherAddressIsAReset() {
        Wiretap capture = new Wiretap().read(0, 8).with(tap -> tap.headers.address = 64);
        shows(capture.pause(70).read(0, 8), "PSN_JUMP");
    }

    private static Wiretap twoMessages() {
        return new Wiretap().sends(0, 1).counted(0, 1).counted(1, 2);
    }

    @Test
    void aWaitIsNoCertainTimeoutIfANakOrThePacketItselfMayHaveBeenLate() {
        shows(
                running().sends(10, 11).nak(10).pause(3).sends(10, 11).ack(11),
                "RETRANSMITTED*2 LOST_AFTER POSSIBLE_TIMEOUT SEQUENCE_NAK");
        shows(
                running()
                        .sends(11)
                        .nak(10)
                        .sends(10, 11)
                        .ack(11)
                        .pause(3)
                        .sends(10)
                        .ack(11),
                "RETRANSMITTED*2 SKIPPED LOST_BEFORE LOST_OR_LATE POSSIBLE_TIMEOUT SEQUENCE_NAK");
        shows(running().sends(10).pause(3).sends(10).ack(10), "RETRANSMITTED TIMEOUT");
    }

    @Test
    void aRetransmissionThatIsLostTooIsCountedEachTime() {
        Wiretap capture =
                counting(running()).sends(10).unseen().sends(12).ack(10).nak(11);
        capture.unseen()
                .sends(12)
                .pause(70)
                .unseen()
                .sends(12)
                .pause(70)
                .sends(11, 12)
                .ack(12);
        assertThat(capture.symptoms()).containsEntry(Symptom.LOST_BEFORE, 3L).doesNotContainKey(Symptom.LOST_OR_LATE);
    }

    @Test
    void aResponseThatComesTwiceUnaskedIsADuplicate() {
        Wiretap capture = running().read(10, 2048).fromB(READ_RESPONSE_FIRST, 10, MTU);
        capture.fromB(READ_RESPONSE_LAST, 11, MTU).fromB(READ_RESPONSE_LAST, 11, MTU);
        shows(capture, "DUPLICATE_RESPONSE");
    }

    @Test
    void whatWasFirstSentBeforeTheCaptureBeganIsNeitherLostNorMissed() {
        shows(new Wiretap().sends(12).ack(12).pause(70).sends(10, 11, 12).ack(12), "RETRANSMITTED TIMEOUT");
        shows(new Wiretap().sends(10).ack(12).sends(13).ack(13), "");
    }

    @Test
    void oneNakForWhatWasSentBeforeTheCaptureIsNoDisagreement() {
        assertThat(new Wiretap().sends(41).nak(40).sends(42, 42).symptoms()).doesNotContainKey(Symptom.PSN_MISMATCH);
    }

    @Test
    void aGapAfterAReadIsNotTakenForASmallerMtuThanEarlierReadsShowed() {
        shows(new Wiretap().read(0, 8192).read(8, 8192).read(24, 8), "SKIPPED*8");
    }

    @Test
    void aRequestThatIsRefusedIsNotUnanswered() {
        Wiretap capture = running().sends(10, 11).nak(10).sends(10, 11).answer(10, Aeth.rnr(1));
        assertThat(capture.pause(1).sends(10).symptoms()).doesNotContainKey(Symptom.UNANSWERED);
    }

    @Test
    void aResponseThatComesBeforeAnyoneAsksAgainWasOnlyLate() {
        Wiretap late = running().read(10, 3072).fromB(READ_RESPONSE_FIRST, 10, MTU);
        late.fromB(READ_RESPONSE_LAST, 12, MTU).fromB(READ_RESPONSE_MIDDLE, 11, MTU);
        late.read(12, 1024).fromB(READ_RESPONSE_ONLY, 12, MTU);
        shows(late, "RESUMED_READ SKIPPED REORDERED");
    }

    @Test
    void aRetransmissionSeenOutOfTurnExplainsTheNakForIt() {
        Wiretap capture =
                running().sends(10, 11, 12).nak(10).sends(10, 12, 11).ack(10).nak(11);
        assertThat(capture.sends(11, 12).ack(12).symptoms()).containsEntry(Symptom.LOST_AFTER, 1L);
    }

    @Test
    void aFatalNakPutsBothEndsInErr() {
        Wiretap capture = running().sends(10).answer(10, Aeth.Nak.REMOTE_ACCESS.syndrome());
        try (Timeline timeline = Wiretap.open(capture.sends(11).bytes())) {
            assertThat(timeline.stateAt(timeline.end()).all(ObjectKind.QP))
                    .extracting(qp -> qp.attributes().text(Keys.STATE).orElseThrow())
                    .containsExactly("ERR", "ERR");
        }
    }

    @Test
    void qpsWithTheSamePsnsArePairedByPortOrElseByAGuessThatSaysSo() {
        for (int port : new int[] {0, 50_000}) {
            var capture = new Wiretap().with(tap -> tap.port = port);
            for (int qp : new int[] {1, 2, 3, -3, -1, -2}) {
                capture.qpOfA = 0x100 + Math.abs(qp);
                capture.qpOfB = 0x200 + Math.abs(qp);
                capture.with(tap -> (qp > 0 ? tap.sends(0) : tap.ack(0)).pause(0));
            }
            try (Timeline timeline = Wiretap.open(capture.bytes())) {
                var first = timeline.stateAt(timeline.end()).all(ObjectKind.QP).getLast();
                String how = first.attributes().text("paired_by").orElseThrow();
                assertThat(how.contains("guess")).isEqualTo(port != 0);
                if (port == 0) {
                    assertThat(first.attributes().number(Keys.DEST_QPN)).hasValue(0x103);
                }
            }
        }
    }
}
