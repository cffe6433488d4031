import { signInRoutes, type TwoFactorSetup } from '@rulehold/contracts/sign-in';
import { QRCodeSVG } from 'qrcode.react';
import { useState, type ReactNode } from 'react';
import { CodeField, PasswordField } from '@/features/sign-in/credential-fields';
import { useSession } from '@/shell/session';
import { Button, CodeBlock, Dialog, FormDialog, RouteForm, Section, StatusBadge } from '@/ui';

function SetUp({ onDone }: { onDone: () => void }): ReactNode {
  const [setup, setSetup] = useState<TwoFactorSetup>();
  if (!setup) {
    return (
      <RouteForm
        route={signInRoutes.startTwoFactor}
        request={(form) => ({ body: { password: form.text('password') } })}
        onSuccess={setSetup}
        submitLabel="Continue"
      >
        <PasswordField />
      </RouteForm>
    );
  }
  return (
    <RouteForm
      route={signInRoutes.confirmTwoFactor}
      request={(form) => ({ body: { code: form.text('code') } })}
      onSuccess={onDone}
      done="Two-factor sign-in is on"
      submitLabel="Turn on"
    >
      <p>Scan this with your authenticator app, or type in the secret.</p>
      <QRCodeSVG
        value={setup.totp_uri}
        size={168}
        marginSize={3}
        title="QR code of the secret"
        className="justify-self-center rounded-lg"
      />
      <CodeBlock label="Secret">{new URL(setup.totp_uri).searchParams.get('secret') ?? ''}</CodeBlock>
      <p>Save these backup codes now. Each works once, and they are not shown again.</p>
      <CodeBlock label="Backup codes">{setup.backup_codes.join('\n')}</CodeBlock>
      <CodeField hint="The six digits that the app shows now." />
    </RouteForm>
  );
}

export function TwoFactor(): ReactNode {
  const isOn = useSession().me.two_factor_enabled;
  const turnOn = (
    <Dialog
      trigger={<Button>Set up</Button>}
      title="Set up two-factor sign-in"
      description="Your other sessions end when it is on."
    >
      {(close) => <SetUp onDone={close} />}
    </Dialog>
  );
  const turnOff = (
    <FormDialog
      trigger={<Button>Turn off</Button>}
      title="Turn off two-factor sign-in?"
      description="Your password alone will then sign you in."
      route={signInRoutes.stopTwoFactor}
      request={(form) => ({ body: { password: form.text('password') } })}
      submitLabel="Turn off"
      danger
    >
      <PasswordField />
    </FormDialog>
  );
  return (
    <Section
      card
      title="Two-factor sign-in"
      description="Asks for a code from an authenticator app after your password. Staff must use it."
      actions={
        <>
          <StatusBadge tone={isOn ? 'good' : 'neutral'}>{isOn ? 'On' : 'Off'}</StatusBadge>
          {isOn ? turnOff : turnOn}
        </>
      }
    />
  );
}
